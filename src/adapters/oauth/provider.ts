// The authorization server: oidc-provider, cut down to what MCP's profile of OAuth 2.1 needs.

import type { ErrorOut, KoaContextWithOIDC } from 'oidc-provider';
import Provider, { type ClientMetadata, type Configuration, errors } from 'oidc-provider';
import type { App } from '../../app.ts';
import { providerSecrets } from '../../features/people/index.ts';
import { resourceAt, SCOPE } from './resource.ts';
import { storage } from './storage.ts';

const MINUTE = 60;
const DAY = 24 * 60 * MINUTE;
const OFF = { enabled: false };

/** "native" allows https, an app's own scheme, and http on any port of loopback but nowhere else. */
const EVERY_CLIENT = {
  application_type: 'native',
  grant_types: ['authorization_code', 'refresh_token'],
  response_types: ['code'],
  token_endpoint_auth_method: 'none',
  id_token_signed_response_alg: 'ES256',
} satisfies Configuration['clientDefaults'];

/** Clients ask for scopes, grants and secrets that are not on offer. They get the defaults rather than a refusal. */
function keepEssentials(metadata: ClientMetadata): void {
  const kept = ['client_id', 'client_id_issued_at', 'client_name', 'redirect_uris'];
  // A metadata document cannot be told of a change, so one that rules out a public client is refused.
  if (URL.canParse(metadata.client_id))
    kept.push('token_endpoint_auth_method', 'token_endpoint_auth_methods_supported');
  for (const [name, value] of Object.entries(metadata))
    if (!kept.includes(name) || value === '' || value === null) delete metadata[name];
}

function features(resource: string): Configuration['features'] {
  return {
    devInteractions: OFF,
    dPoP: OFF,
    pushedAuthorizationRequests: OFF,
    rpInitiatedLogout: OFF,
    userinfo: OFF,
    registration: { enabled: true, issueRegistrationAccessToken: false },
    clientIdMetadataDocument: { enabled: true, ack: 'draft-03' },
    revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
    resourceIndicators: {
      enabled: true,
      defaultResource: () => resource,
      useGrantedResource: () => true,
      getResourceServerInfo(_, asked) {
        // Some clients send the address as it was pasted, with a last slash or `?tools=`.
        if (![resource, `${resource}/`].includes(asked.split('?')[0] ?? ''))
          throw new errors.InvalidTarget(`the only resource here is ${resource}`);
        return { scope: SCOPE, audience: resource, accessTokenFormat: 'opaque' };
      },
    },
  };
}

/** Plain text, because the cause may repeat what a stranger put in the address. */
function renderError(ctx: KoaContextWithOIDC, { error, error_description }: Partial<ErrorOut>): void {
  ctx.type = 'text';
  ctx.body = `Nightdesk cannot connect this app: ${error_description} (${error}).\nGo back to the app, and connect again.\n`;
}

/**
 * Anyone can register a client, so a faulty request must not lead on to its web site before a person has
 * seen the consent page (RFC 9700, 4.11.2). A program on their own device still hears of its fault.
 */
function keepFromRedirecting(ctx: KoaContextWithOIDC): void {
  const location = ctx.response.get('location') ?? '';
  if (!/^https:/i.test(location)) return;

  ctx.remove('location');
  ctx.status = 400;
  renderError(ctx, Object.fromEntries(new URL(location).searchParams));
}

/** The provider for one of the addresses at which the server is reached, which is its issuer. */
export async function createProvider(app: App, origin: string): Promise<Provider> {
  const { signingKey, cookieKey } = await app.database.session(providerSecrets);
  const provider = new Provider(origin, {
    adapter: storage(app),
    jwks: { keys: [signingKey] },
    cookies: { keys: [cookieKey], long: { httpOnly: true, sameSite: 'lax', path: '/oauth' } },
    routes: {
      authorization: '/oauth/authorize',
      token: '/oauth/token',
      registration: '/oauth/register',
      revocation: '/oauth/revoke',
      jwks: '/oauth/jwks',
    },
    features: features(resourceAt(origin)),
    scopes: [SCOPE],
    responseTypes: ['code'],
    pkce: { required: () => true },
    clientAuthMethods: ['none'],
    clientDefaults: EVERY_CLIENT,
    extraClientMetadata: {
      properties: ['client_name'],
      validator: (_ctx, _name, _value, metadata) => keepEssentials(metadata),
    },
    // A request's Origin has been checked before it gets here.
    clientBasedCORS: () => true,
    renderError,
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    interactions: { url: (_, { uid }) => `/consent/${uid}` },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    revokeGrantPolicy: () => true,
    ttl: {
      AuthorizationCode: MINUTE,
      AccessToken: 60 * MINUTE,
      RefreshToken: 60 * DAY,
      Interaction: 30 * MINUTE,
      Session: MINUTE,
      // A grant ends with its key.
      Grant: 100 * 365 * DAY,
    },
  });
  provider.proxy = true;
  provider.use(async (ctx, next) => {
    if (ctx.path === '/oauth/authorize') ctx.query = { ...ctx.query, scope: SCOPE, response_mode: 'query' };
    await next();
    if (ctx.oidc?.route === 'authorization') keepFromRedirecting(ctx as KoaContextWithOIDC);
    // The provider always lists "openid", and clients ask for all that is listed.
    if (ctx.oidc?.route === 'discovery')
      Object.assign(ctx.body as object, { scopes_supported: [SCOPE], response_modes_supported: ['query'] });
  });
  provider.on('server_error', (_, error) => app.pipeline.refusalFor(error));
  provider.onerror = (err) => app.log.debug({ err }, 'A connection failed');
  return provider;
}
