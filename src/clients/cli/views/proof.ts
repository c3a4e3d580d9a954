import type { NewCriterion, Proof } from '../../../contract.ts';
import { agentMark, alert, good, hanging, lines, oneLine, quoted } from '../text.ts';

export const criteriaList = (criteria: (NewCriterion & { n?: number })[] = []) =>
  lines(
    ...criteria.map(({ n, text, met, evidence, by_agent }, index) =>
      hanging(
        `${met ? good('[x]') : '[ ]'} ${n ?? index + 1}. `,
        lines(agentMark(by_agent) + text, evidence && `Reported: ${evidence}`),
      ),
    ),
  );

/** What was reported of finished work. Nightdesk has checked none of it. */
export const proofBlock = ({ summary, checks = [], links = [], base }: Partial<Proof>) =>
  lines(
    summary && quoted(summary),
    ...checks.map(({ name, passed }) =>
      hanging(passed ? good('passed  ') : alert('FAILED  '), oneLine(name)),
    ),
    ...links.map((link) => `link    ${oneLine(link)}`),
    base && `base    ${oneLine(base)}`,
  );
