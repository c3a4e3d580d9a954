// Import and export.
export { Download } from './download.ts';
