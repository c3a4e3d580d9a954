// What the menus for a task's fields offer.
import { Bot, CircleDashed, Folder, User } from 'lucide-react';
import { useRead } from '../api/queries.ts';
import type { Status } from '../api/types.ts';
import { PriorityIcon, StatusIcon } from './icons.tsx';
import type { Choice } from './Menu.tsx';
import { PRIORITY_NAMES, STATUS_NAMES } from './words.ts';

export const STATUS_CHOICES = (['not_started', 'in_progress', 'done', 'cancelled'] as Status[]).map(
  (value) => ({
    value,
    name: STATUS_NAMES[value],
    icon: <StatusIcon status={value} />,
  }),
);

export const PRIORITY_CHOICES = [3, 2, 1, 0].map((value) => ({
  value,
  name: PRIORITY_NAMES[value] ?? '',
  icon: <PriorityIcon priority={value} />,
}));

export function usePeople(): Choice<string>[] {
  const people = useRead('list_people', { limit: 200 }).data?.items ?? [];
  return people.map(({ name, email }) => ({ value: email, name, icon: <User /> }));
}

export function useAssignees(): Choice<string>[] {
  const agents = useRead('list_agents', { limit: 200 }).data?.items ?? [];
  return [
    { value: 'agent', name: 'Any agent', icon: <Bot /> },
    ...agents.map(({ name }) => ({ value: name, name, icon: <Bot /> })),
    ...usePeople(),
    { value: 'nobody', name: 'Nobody', icon: <CircleDashed /> },
  ];
}

export function useProjects(): Choice<string>[] {
  const projects = useRead('list_projects', { limit: 200 }).data?.items ?? [];
  return projects.map(({ title }) => ({ value: title, name: title, icon: <Folder /> }));
}

export const NO_PROJECT = { value: '', name: 'No project', icon: <CircleDashed /> };
