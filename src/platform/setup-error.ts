/** A fault that the operator can mend. Its message is printed without a stack. */
export class SetupError extends Error {}
