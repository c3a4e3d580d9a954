import { load, ready } from './ready.ts';

ready();

process.argv.splice(2, 0, 'demo');
await load('bin/nightdesk.js');
