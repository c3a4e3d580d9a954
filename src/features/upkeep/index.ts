export { analyzeTables } from './analyze-tables.ts';
export { forgetOld } from './forget-old.ts';
export { checkInvariants } from './invariants.ts';
