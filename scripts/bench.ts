// Runs the file of bench/ that the first argument names.
import { install, load } from './ready.ts';

install();
await load(`bench/${process.argv.splice(2, 1)}.ts`);
