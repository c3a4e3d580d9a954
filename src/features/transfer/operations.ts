import { exportWorkspace } from './export-workspace.ts';
import { importTasks } from './import-tasks.ts';

export const transferOperations = [importTasks, exportWorkspace] as const;
