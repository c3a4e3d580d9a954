/** Thrown for a part that cannot be put back as things stand, before anything of it is written. */
export class Obstacle extends Error {}
