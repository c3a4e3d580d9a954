#!/usr/bin/env node
// An older Node must get as far as the check, so this file has no top-level await and no named import.
import './check-node.js';
import module from 'node:module';
import path from 'node:path';

// Beside the code, and not in the shared temporary folder: whoever can write to the cache can run code as its reader.
module.enableCompileCache(path.join(import.meta.dirname, '../dist/.compile-cache'));

// As with a top-level await, a command that can never finish does not end as a success.
const unfinished = () => process.exit(13);
process.once('beforeExit', unfinished);
import('../dist/src/main.js').then(() => process.off('beforeExit', unfinished));
