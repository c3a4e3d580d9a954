// The project that `nightdesk.yaml` names for the folder that a command is run in.
import { findSettingsFile } from '../runner/config/find.ts';

export async function projectOfThisFolder(): Promise<string | undefined> {
  // Inside a task, the file is the branch's, and new tasks go where the server puts them.
  const file = process.env.NIGHTDESK_TASK ? undefined : findSettingsFile(process.cwd());
  return file && (await import('../runner/config/file.ts')).readSettingsFile(file).project;
}
