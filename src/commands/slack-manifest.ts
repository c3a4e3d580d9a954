import { manifest } from '../adapters/slack/manifest.ts';
import { readPublicUrl } from '../platform/settings.ts';
import { SetupError } from '../platform/setup-error.ts';

export function printManifest({ http }: { http?: boolean }): void {
  const url = http ? readPublicUrl() : undefined;
  if (http && !url?.startsWith('https://')) {
    throw new SetupError(
      'Slack sends requests only to a public https:// address. Set NIGHTDESK_URL to it, or leave out --http for Socket Mode.',
    );
  }
  console.log(JSON.stringify(manifest(url), null, 2));
}
