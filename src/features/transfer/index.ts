import { importTasks } from './import-tasks.ts';

export const transferOperations = [importTasks] as const;
