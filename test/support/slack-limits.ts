// Block Kit's limits as Slack documents them, and what would make a message live where it should be inert.
import { z } from 'zod';

/** Undocumented: Slack's users report msg_blocks_too_long from about 13,200 characters. */
const ALL_BLOCKS = 13_000;

const words = (max) =>
  z
    .string()
    .max(max)
    .refine((text) => text.trim() !== '' && text.isWellFormed(), 'must be whole characters, and not blank');
const plain = (max) =>
  z.strictObject({ type: z.literal('plain_text'), text: words(max), emoji: z.boolean().optional() });
const mrkdwn = (max) =>
  z.strictObject({ type: z.literal('mrkdwn'), text: words(max), verbatim: z.boolean().optional() });
const text = z.union([plain(3000), mrkdwn(3000)]);
const distinct = (field) => (items) => {
  const ids = items.map((item) => item[field]).filter(Boolean);
  return new Set(ids).size === ids.length;
};
const button = z.strictObject({
  type: z.literal('button'),
  text: plain(75),
  action_id: words(255),
  value: words(2000).optional(),
  url: words(3000).optional(),
  style: z.enum(['primary', 'danger']).optional(),
});
const block = (type, fields) =>
  z.strictObject({ type: z.literal(type), block_id: words(255).optional(), ...fields });
const BLOCKS = z
  .array(
    z.discriminatedUnion('type', [
      block('header', { text: plain(150) }),
      block('section', { text }),
      block('divider', {}),
      block('context', { elements: z.array(text).min(1).max(10) }),
      block('actions', { elements: z.array(button).min(1).max(25).refine(distinct('action_id')) }),
    ]),
  )
  .max(50)
  .refine(distinct('block_id'));

/** Slack's error for a message, if it would refuse it. */
export function refusalOf({ text, blocks = [] }) {
  if (!text && blocks.length === 0) return 'no_text';
  if (text?.length > 4000) return 'msg_too_long';
  if (!BLOCKS.safeParse(blocks).success) return 'invalid_blocks';
  return JSON.stringify(blocks).replace(/\\./g, '.').length > ALL_BLOCKS ? 'msg_blocks_too_long' : undefined;
}

export const textObjects = ({ blocks = [] }) =>
  blocks.flatMap((block) => block.elements ?? [block]).map((part) => (part.text?.type ? part.text : part));

/** All that Slack would act on: each `<…>`, and each mrkdwn text in which it would link bare names. */
export function livePartsOf(message) {
  const objects = textObjects(message);
  return [
    ...[message, ...objects].flatMap(({ text = '' }) => text.match(/<[^>]*>?/g) ?? []),
    ...objects.filter(({ type, verbatim }) => type === 'mrkdwn' && !verbatim).map(({ text }) => text),
  ];
}
