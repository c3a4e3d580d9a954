export { forgetOld } from './forget-old.ts';
export { checkInvariants } from './invariants.ts';
