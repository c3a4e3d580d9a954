import { load, ready } from './ready.ts';

ready();
await (await load('soak/main.ts')).main();
