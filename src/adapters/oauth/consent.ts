// `POST /consent/<request>/<step>`: what the consent page asks, and the person's answer.
import type Koa from 'koa';
import type { Interaction, InteractionResults, default as Provider } from 'oidc-provider';
import type { App } from '../../app.ts';
import type { Caller } from '../../core/caller.ts';
import { Refusal } from '../../core/errors.ts';
import { clip, quote } from '../../core/text.ts';
import { sessionCredential } from '../../features/people/index.ts';
import { openConnection } from '../../features/people/operations.ts';
import { readJson } from '../http/body.ts';
import { requireSameOrigin } from '../http/same-origin.ts';
import { sessionCookie } from '../http/session-cookie.ts';
import type { ProviderFor } from './providers.ts';
import { SCOPE } from './resource.ts';

const gone = () =>
  new Refusal(
    'not_found',
    'It was answered, has expired, or began in another browser. Go back to the app, and connect again.',
  );

/** The request that this browser began, as the provider's cookie proves. */
async function openRequest(provider: Provider, ctx: Koa.Context): Promise<Interaction> {
  const request = await provider.interactionDetails(ctx.req, ctx.res).catch((error: Error) => {
    throw error.name === 'SessionNotFound' ? gone() : error;
  });
  if (request.uid !== ctx.params.request || request.result) throw gone();
  return request;
}

/** A client chooses its own name. This takes out what could hide, reorder or spill over the words round it. */
function plainName(name = ''): string {
  const visible = name
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/\p{Cf}/gu, '')
    .replace(/(\p{M}{3})\p{M}+/gu, '$1');
  return clip(visible.trim(), 60) || 'An unnamed app';
}

async function show(provider: Provider, { params }: Interaction) {
  const clientId = String(params.client_id);
  const client = await provider.Client.find(clientId);
  if (!client) throw gone();
  const { protocol, host, href } = new URL(String(params.redirect_uri));
  return {
    name: plainName(client.clientName),
    published_by: URL.canParse(clientId) ? new URL(clientId).host : undefined,
    // In an app's own scheme the host is only a word, and alone it could pass for a web site.
    redirect: /^https?:$/.test(protocol) ? host : clip(href, 100),
    on_this_device: protocol !== 'https:',
  };
}

export function consent(app: App, providerFor: ProviderFor): Koa.Middleware {
  const home = new URL(app.url);
  const cookie = sessionCookie(app);

  async function allow(provider: Provider, { params }: Interaction, caller: Caller, choices: unknown) {
    const clientId = String(params.client_id);
    const accountId = String(caller.personId);
    const { id } = await app.pipeline.call(caller, openConnection(clientId), choices);
    const grant = new provider.Grant({ accountId, clientId });
    grant.jti = id;
    grant.addOIDCScope(SCOPE);
    for (const resource of [params.resource].flat()) grant.addResourceScope(String(resource), SCOPE);
    return { login: { accountId, remember: false }, consent: { grantId: await grant.save() } };
  }

  return async (ctx) => {
    requireSameOrigin(ctx, home);
    ctx.set('cache-control', 'no-store');
    const caller = await app.pipeline.authenticate(sessionCredential(cookie.read(ctx) ?? ''), 'web');
    const provider = await providerFor(ctx);
    const request = await openRequest(provider, ctx);
    const answer = async (result: InteractionResults) => ({
      next: await provider.interactionResult(ctx.req, ctx.res, result),
    });
    const { step } = ctx.params;
    if (step === 'show') ctx.body = await show(provider, request);
    else if (step === 'allow')
      ctx.body = await answer(await allow(provider, request, caller, await readJson(ctx)));
    else if (step === 'deny') ctx.body = await answer({ error: 'access_denied' });
    else throw new Refusal('not_found', `A request has show, allow and deny, not ${quote(step)}.`);
  };
}
