// The one-time link signs a person's CLI in: it trades the link for a personal key.
import type Koa from 'koa';
import type { App } from '../../app.ts';
import { actFor, issuePersonalKey, redeemSignInLink } from '../../features/access/index.ts';

/** A button and not the link itself does the work, since chat programs fetch the links they show. */
export function signInPage(ctx: Koa.Context): void {
  ctx.set('content-security-policy', "default-src 'none'; form-action 'self'; frame-ancestors 'none'");
  ctx.type = 'html';
  ctx.body = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Nightdesk</title>
    <h1>Nightdesk</h1><p>This link works once. It gives you a personal key for the CLI and the REST API.</p>
    <form method="post"><button>Show my key</button></form></html>`;
}

export function signIn({ database, url }: App): Koa.Middleware {
  return async (ctx) => {
    const { key } = await database.transaction(async (db) => {
      const personId = await redeemSignInLink(db, ctx.params.token);
      return actFor(db, { personId, url }, (person) => issuePersonalKey(person, 'Sign-in link'));
    });
    ctx.set('cache-control', 'no-store');
    ctx.type = 'text';
    ctx.body = `This key acts as you. It is shown only now; never give it to an agent.\n\nexport NIGHTDESK_URL=${url}\nexport NIGHTDESK_KEY=${key}\n`;
  };
}
