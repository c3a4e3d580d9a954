import type { Input, OperationName, Result } from '../../../contract.ts';
import { type ErrorBody, Refusal } from '../../../core/errors.ts';

const OUT_OF_REACH = 'The server is out of reach. Try again in a moment.';

/** Fails only with a `Refusal`, whose message is fit to show. */
export async function get<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  const reply: Reply & Partial<ErrorBody> = await fetch(path, init)
    .then((response) => response.json())
    .catch(() => Promise.reject(new Refusal('unavailable', OUT_OF_REACH)));
  if (reply.error) throw new Refusal(reply.error.code, reply.error.message, reply.error.details);
  return reply;
}

export const post = <Reply>(path: string, body: object, init?: RequestInit) =>
  get<Reply>(path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    ...init,
  });

export const call = <Name extends OperationName>(name: Name, input: Input<Name> = {}, init?: RequestInit) =>
  post<Result<Name>>(`/api/v1/${name}`, input, init);

/** `crypto.randomUUID` is missing on a page served over plain HTTP. */
export const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
