// What the scripted agent says about each sample task. All of it is made up.
import type { Proof } from '../../../db/shapes.ts';
import type { SampleKey } from './backlog.ts';

/** `evidence` goes with the task's criteria, in order. A criterion without any is left unmet. */
export type Work = Pick<Proof, 'summary' | 'links' | 'checks'> & { evidence: string[] };

interface Plan {
  plan: string;
  steps: string[];
}

/** How one claim on a task ends. `reply` is what the owner answered before going to bed. */
export type Turn = (
  | { ask: { question: string; options?: object[]; recommendation: string; reasoning: string } }
  | { plan: Plan }
  | { finish: Work }
  | { decline: string }
) & { comment?: string; reply?: { choice: string; note?: string; remember?: true } };

const pull = (number: number) => [`https://example.com/fern-and-kettle/shop/pull/${number}`];
const passed = (...names: string[]) => names.map((name) => ({ name, passed: true }));

const SEARCH_GOAL = `## Goal

A search for "roibos" finds rooibos. Last month 1,140 of 6,900 searches found nothing, and 71% of those were one or two letters from a product's name.`;

const SEARCH_PROOF = `## How we will know

The 20 most common misses become tests, beside 20 exact searches whose first result must not change.`;

/** Each task's turns during the night, in order. */
export const NIGHT: Partial<Record<SampleKey, Turn[]>> = {
  doubleCharge: [
    {
      comment: 'Reproduced on a throttled connection: two clicks 300 ms apart make two charges.',
      finish: {
        summary:
          'Each basket now sends one idempotency key to the payment provider, so a second request returns the first charge. The button is disabled and reads "Paying…" until the reply comes.',
        evidence: [
          'Ten parallel requests in `pay.test.ts` make one charge',
          'Seen in Chrome and Safari on slow 3G',
        ],
        links: pull(412),
        checks: passed('Unit tests', 'Checkout end to end'),
      },
    },
  ],
  guestOrders: [
    {
      comment:
        'Of the 2,300 baskets left at sign-up last month, 410 had an email that already has an account.',
      ask: {
        question: "What should happen when a guest's email already belongs to an account?",
        options: [
          {
            label: 'Add the order to that account',
            consequence: 'No extra step. The order appears in their history the next time they sign in.',
          },
          {
            label: 'Ask them to sign in',
            consequence:
              'Tidy records, but it tells anyone which emails have an account, and some will leave.',
          },
          {
            label: 'Keep the order separate',
            consequence: 'The least code. Support will have to merge orders by hand.',
          },
        ],
        recommendation: 'Add the order to that account',
        reasoning:
          'Nearly one in five of these baskets is a returning customer, and a password prompt is where they leave today. The guest sees nothing from the account, so nothing leaks.',
      },
    },
  ],
  freeShipping: [
    {
      ask: {
        question: 'Does the €45 for free shipping count before or after a discount code?',
        options: [
          {
            label: 'Before the discount',
            consequence: 'A code never takes free shipping away. About €60 a month.',
          },
          {
            label: 'After the discount',
            consequence: 'As checkout works today. Entering a code can raise the total.',
          },
        ],
        recommendation: 'Before the discount',
        reasoning:
          'The shipping page promises "orders over €45", but checkout counts after the discount. Nine people wrote to support about that last quarter.',
      },
    },
  ],
  soldOut: [
    {
      ask: {
        question:
          'When do you expect the first-flush Darjeeling back? It is the only seasonal tea with no date.',
        recommendation: 'Say "Back in spring" until there is a date',
        reasoning: 'It arrived in April in each of the last three years, but I found no order for this year.',
      },
    },
  ],
  lowStock: [
    {
      ask: {
        question: 'How should the shop send warnings that are not urgent?',
        options: [
          { label: 'One email each morning', consequence: 'A warning can be up to a day old.' },
          { label: 'An email for each, at once', consequence: 'About a dozen emails a week.' },
        ],
        recommendation: 'One email each morning',
        reasoning: 'Suppliers take two weeks or more, so a few hours change nothing.',
      },
      reply: { choice: 'recommended', remember: true },
    },
    {
      finish: {
        summary:
          "An email at 07:00 lists each tea that will run out within its supplier's lead time plus a week. Nothing is sent when the list is empty.",
        evidence: ["Replayed last year's sales: all 14 stock-outs were flagged at least 19 days ahead"],
        links: pull(417),
        checks: passed('Unit tests'),
      },
    },
  ],
  giftCards: [
    {
      plan: {
        plan: `## Approach

A gift card is **a way to pay**, not a discount, so VAT is charged when it is spent. Its balance is the sum of a ledger, which makes part payments and refunds plain entries.

| Amount | Delivery | Valid for |
|---|---|---|
| €20, €50 or €100 | By email, at once or on a chosen day | Three years |

## Risks

- **Guessed codes.** Codes have 16 random characters, and a basket gets five tries.
- **One card in two baskets.** The card's row is locked while an order is paid.

## Left out

Printed cards, and amounts of the buyer's choosing.`,
        steps: [
          'Add gift cards and their ledger',
          'Sell cards and email the code',
          'Accept a card at checkout',
          'Refund onto the card',
        ],
      },
    },
  ],
  search: [
    {
      plan: {
        plan: `${SEARCH_GOAL}

## Approach

Move search to a hosted search service, at about €29 a month. A job sends it the catalogue after each change.

${SEARCH_PROOF}`,
        steps: [
          'Turn the common misses into tests',
          'Send the catalogue to the service',
          'Switch the search box over',
        ],
      },
      reply: {
        choice: 'revise',
        note: 'No new subscription for 240 products, please. Can Postgres do this?',
      },
    },
    {
      plan: {
        plan: `${SEARCH_GOAL}

## Approach

Stay in Postgres, at no cost. When a search finds nothing, fall back on \`pg_trgm\` similarity over names and tags. On a copy of the catalogue that mends 18 of the 20 misses, in 4 ms. A short list of synonyms covers the other two.

${SEARCH_PROOF}`,
        steps: [
          'Turn the common misses into tests',
          'Add a trigram index on names and tags',
          'Fall back on similar words, and say so on the page',
          'Add a list of synonyms',
        ],
      },
    },
  ],
  vatRounding: [
    {
      finish: {
        summary:
          'VAT was rounded on each line, while the total was rounded once. It is now worked out **once for each rate**, in whole cents, and the total is the sum of those. Sent invoices keep their stored figures.',
        evidence: [
          'Holds for 10,000 random baskets',
          'All 31 are in `invoice.test.ts`, and failed before the fix',
          'Rendered all 4,812 past invoices again: no difference',
        ],
        links: pull(413),
        checks: passed('Unit tests', 'Invoice snapshots', 'Type check'),
      },
    },
  ],
  photos: [
    {
      finish: {
        summary:
          'Photos now come in four sizes as AVIF, with their space reserved. The main photo appears after **2.9 s**, down from 4.8 s, which misses the target. The rest is the chat widget, which blocks rendering; I left it, since it is how customers reach you.',
        evidence: ['A phone loads 190 KB of photos, down from 2.4 MB', 'Layout shift fell from 0.31 to 0'],
        links: [...pull(415), 'https://example.com/reports/product-page-speed'],
        checks: [
          ...passed('Unit tests', 'Visual comparison'),
          { name: 'Speed budget (2.5 s)', passed: false },
        ],
      },
    },
  ],
  keyboard: [
    {
      finish: {
        summary: 'The basket is now a real dialog, and its plus and minus signs are buttons with names.',
        evidence: ['Bought a tea from start to end without a mouse', 'Covered in `basket.test.ts`'],
        links: pull(416),
        checks: passed('Unit tests', 'Accessibility scan'),
      },
    },
  ],
  redirects: [
    {
      finish: {
        summary:
          'All 212 old addresses redirect for good. Nine teas that are no longer sold lead to their category.',
        evidence: ['Crawled the old sitemap: 212 redirects, no chains'],
        links: pull(418),
        checks: passed('Link check'),
      },
    },
  ],
  backups: [
    {
      finish: {
        summary:
          'The latest backup restores in 94 seconds and matches production. The drill now runs each Sunday.',
        evidence: [
          'Checksums agree for 4,812 orders and 3,106 customers',
          'A truncated backup set off the alert',
        ],
        links: pull(414),
        checks: passed('Restore drill'),
      },
    },
  ],
  carrier: [
    {
      comment:
        "At last year's volume the new rates cost €340 more. Parcels under 1 kg account for all of it.",
      decline:
        "The contract needs your signature in the carrier's portal. The rates are compared in the thread.",
    },
  ],
};

/** Work that the agent came across, as arguments of `add_task`. */
export const PROPOSALS = [
  {
    title: 'Refund two double charges that nobody reported',
    project: 'Checkout',
    priority: 'high',
    labels: ['payments'],
    description:
      'While fixing the Pay button I found five double charges, not three. Orders 4471 (€38.50) and 4502 (€62.00) have not been refunded.',
    acceptance_criteria: ['Both are refunded', 'Both customers are told'],
  },
  {
    title: 'Load the chat widget only when it is opened',
    project: 'Storefront',
    priority: 'medium',
    labels: ['performance'],
    description: 'It is 310 KB of script on every page, and delays the main photo by about 0.6 s on a phone.',
    acceptance_criteria: ['No chat script loads before the first click'],
  },
];

export const NIGHT_REPORT = {
  summary: 'Fixed the double charge and proved the backup. Guest checkout waits for one answer.',
  cost_usd: 6.42,
  tokens: 1_870_000,
};
