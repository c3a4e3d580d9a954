import { ready } from './ready.js';

ready();
await import('../bench/main.js');
