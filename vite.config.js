import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

/** Compressed once here, so that the server only has to send files. */
const precompress = {
  name: 'precompress',
  writeBundle({ dir }) {
    for (const name of readdirSync(dir, { recursive: true }).filter((name) => /\.(js|css)$/.test(name))) {
      const bytes = readFileSync(join(dir, name));
      writeFileSync(join(dir, `${name}.gz`), gzipSync(bytes, { level: 9 }));
      writeFileSync(
        join(dir, `${name}.br`),
        brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
      );
    }
  },
};

export default defineConfig({
  root: 'src/clients/web',
  logLevel: 'warn',
  plugins: [precompress],
  build: {
    outDir: '../../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no inline font or script.
    assetsInlineLimit: 0,
    cssTarget: ['chrome123', 'safari17.5', 'firefox120'],
    chunkSizeWarningLimit: 700,
    // Libraries mark their modules "use client" for server rendering, which this app has none of.
    rolldownOptions: {
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
    },
  },
});
