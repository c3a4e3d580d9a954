import { ready } from './ready.js';

ready();

process.argv.splice(2, 0, 'demo');
await import('../bin/nightdesk.js');
