// The Markdown of a task. Criteria and comments are lifted out, and all the rest is its description.
import type { NewCriterion } from '../../../../../db/shapes.ts';
import { Fences } from '../../reading/fences.ts';

interface Section {
  heading?: string;
  kind: 'text' | 'criteria' | 'comments';
  lines: string[];
}

interface WrittenComment {
  author?: string;
  created?: string;
  body: string;
}

const MARKER = /^<!-- ?(SECTION:[A-Z_]+|AC|DOD|COMMENTS?):(BEGIN|END) ?-->$/;
const CHECKBOX = /^(?:[-*+]|\d+[.)])\s+\[([ xX]?)\]\s+(?:#\d+\s+)?(\S.*)$/s;
const COMMENT_HEAD = /^(author:.*\n(?:created:.*\n)?|created:.*\n(?:author:.*\n)?)---[ \t]*$/im;
/** Headings that the tool writes whether or not there is anything under them. */
const STOCK =
  /^##\s+(description|acceptance criteria|definition of done|implementation (plan|notes)|comments|final summary):?$/i;

function kindOf(heading: string): Section['kind'] {
  if (/^##\s+acceptance\s+criteria\b/i.test(heading)) return 'criteria';
  return /^##\s+comments\s*$/i.test(heading) ? 'comments' : 'text';
}

function sectionsOf(body: string, criteria: NewCriterion[]): Section[] {
  let section: Section = { kind: 'text', lines: [] };
  const sections = [section];
  const open = (kind: Section['kind'], heading?: string) => {
    section = { kind, heading, lines: [] };
    sections.push(section);
  };
  const fences = new Fences();
  let marked: string | undefined;
  let criterion: NewCriterion | undefined;

  for (const line of body.split('\n')) {
    const trimmed = line.trim();
    const [, marker, edge] = MARKER.exec(trimmed) ?? [];
    // A section's own end also ends a fence that was left open in it.
    if (marker && (!fences.open || (edge === 'END' && marker === marked))) {
      const kind = marker === 'AC' ? 'criteria' : marker.startsWith('COMMENT') ? 'comments' : 'text';
      if (edge === 'BEGIN' && kind !== section.kind) open(kind);
      marked = edge === 'BEGIN' ? marker : undefined;
      fences.open = criterion = undefined;
      continue;
    }
    const inCode = fences.covers(line);
    const box = !inCode && section.kind === 'criteria' && CHECKBOX.exec(line.trimEnd());
    if (box) {
      criterion = { text: box[2] ?? '', met: box[1]?.toLowerCase() === 'x' };
      criteria.push(criterion);
    } else if (criterion && trimmed && /^\s/.test(line)) {
      criterion.text += `\n${line.trimEnd()}`;
    } else {
      if (trimmed) criterion = undefined;
      if (!inCode && /^##\s/.test(line) && !marked?.startsWith('COMMENT')) open(kindOf(line), trimmed);
      else section.lines.push(line);
    }
  }
  return sections;
}

/** Adds a section's comments to `comments`, and returns the text before them. */
function liftComments(text: string, comments: WrittenComment[]): string {
  const [before = '', ...parts] = text.split(COMMENT_HEAD);
  for (let at = 0; at < parts.length; at += 2) {
    const field = (name: string) =>
      new RegExp(`^${name}:(.*)`, 'im').exec(parts[at] ?? '')?.[1]?.trim() || undefined;
    const body = (parts[at + 1] ?? '')
      .trim()
      .replace(/(^|\n)---$/, '')
      .trim();
    comments.push({ author: field('author'), created: field('created'), body });
  }
  return before;
}

export function readBody(body: string) {
  const criteria: NewCriterion[] = [];
  const comments: WrittenComment[] = [];
  const kept: string[] = [];
  for (const { heading = '', kind, lines } of sectionsOf(body, criteria)) {
    const whole = lines.join('\n');
    const text = (kind === 'comments' ? liftComments(whole, comments) : whole)
      .replace(/^\s*\n/, '')
      .trimEnd();
    const needless = text ? kept.length === 0 && /^##\s+description$/i.test(heading) : STOCK.test(heading);
    kept.push(...[needless ? '' : heading, text].filter(Boolean));
  }
  return { description: kept.join('\n\n'), criteria, comments };
}
