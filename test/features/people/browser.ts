// Requests as the Control Room sends them, with the cookie that a browser would keep.
import { post } from '../../support/client.ts';

export const PASSWORD = 'correct horse battery';

export const tokenOf = (link) => link.trim().split('/').at(-1);

/** `tab.api.whoami()` and `tab.auth.link({…})` give the result or the `{error}`. `send` gives the response. */
export function browser(url, usualHeaders = {}) {
  const tab = {
    cookie: '',
    async send(path, body = {}, headers = {}) {
      const response = await post(`${url}${path}`, undefined, body, {
        headers: { cookie: tab.cookie, ...usualHeaders, ...headers },
      });
      tab.cookie = response.headers.get('set-cookie')?.split(';')[0] ?? tab.cookie;
      return response;
    },
  };
  const under = (base) =>
    new Proxy({}, { get: (_, name) => async (body) => (await tab.send(`${base}/${name}`, body)).json() });
  return Object.assign(tab, { api: under('/api/v1'), auth: under('/auth') });
}

/** A browser that came by the person's sign-in link, and set `password` if there is one. */
export async function signedIn(server, person, password) {
  const tab = browser(server.url);
  await tab.auth.link({ token: tokenOf(await person.signInLink()) });
  if (password) await tab.api.set_password({ password });
  return tab;
}

export const codeOf = async (reply) => (await reply).error?.code;
