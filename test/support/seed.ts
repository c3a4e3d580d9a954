import * as fc from 'fast-check';

// Seeded, so that a failure can be repeated. SEED=n tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102) });
