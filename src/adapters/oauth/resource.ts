// `/mcp` as a protected resource (RFC 9728). None of this needs the provider.
import type Koa from 'koa';
import type { App } from '../../app.ts';
import type { Credential } from '../../core/caller.ts';
import { hashOf, keyCredential } from '../../features/people/index.ts';
import { originSeen } from '../http/proxy.ts';
import { bearerSecret } from '../http/request.ts';

/** The only scope. What a connection may do is its person's choice, and is kept with its key. */
export const SCOPE = 'mcp';

export const METADATA_PATH = '/.well-known/oauth-protected-resource';

/** The provider's tokens are 256 bits in base64url. Keys are shorter. */
const TOKEN_LENGTH = 43;

export const resourceAt = (origin: string) => `${origin}/mcp`;

export const resourceMetadata = (app: App) => (ctx: Koa.Context) => {
  const origin = originSeen(ctx, app);
  ctx.body = {
    resource: resourceAt(origin),
    resource_name: 'Nightdesk',
    authorization_servers: [origin],
    scopes_supported: [SCOPE],
    bearer_methods_supported: ['header'],
  };
};

/** The `WWW-Authenticate` that starts a client on its way. */
export function challenge(ctx: Koa.Context, app: App): string {
  const error = ctx.get('authorization') && ', error="invalid_token"';
  return `Bearer resource_metadata="${originSeen(ctx, app)}${METADATA_PATH}/mcp", scope="${SCOPE}"${error}`;
}

/** A key, or an access token. Nothing but `/mcp` takes the latter. */
export function keyOrToken(ctx: Koa.Context, app: App): Credential {
  const secret = bearerSecret(ctx);
  if (secret.length !== TOKEN_LENGTH) return keyCredential(secret);
  return { kind: 'token', hash: hashOf(secret), audience: resourceAt(originSeen(ctx, app)) };
}
