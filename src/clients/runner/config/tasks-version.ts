import { realpathSync } from 'node:fs';
import { Refusal } from '../../../core/errors.ts';
import { isWithin } from '../git/files.ts';
import { isTaskBranch, type Repository } from '../git/repository.ts';

/**
 * A person may have a task's branch checked out, to try it. If that task has changed the file, its version
 * could open the sandbox, so it is refused until one of the person's own branches has it.
 */
export async function refuseTasksVersion({ git, place }: Repository, file: string): Promise<void> {
  const paths = [file, realpathSync(file)].filter((path) => isWithin(path, place.root));
  const last = await git.run(['log', '-1', '--format=%H', 'HEAD', '--', ...paths]);
  if (!last) return;
  const format = '--format=%(refname:lstrip=2)';
  const holders = await git.list(['for-each-ref', format, '--contains', last, 'refs/heads', 'refs/remotes']);
  if (holders.length > 0 && holders.every(isTaskBranch)) {
    throw new Refusal(
      'precondition_failed',
      `${file} is the version of ${holders[0]}, and no setting comes from a task's branch. Switch to a branch of your own.`,
    );
  }
}
