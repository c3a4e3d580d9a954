import type { Command } from 'commander';
import { Refusal } from '../../../core/errors.ts';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { undoReport } from '../views/undo.ts';

export function undo(program: Command): void {
  clientCommand(program, 'undo <ref>', "reverse an agent's change (C-12) or a whole run (R-3)", [
    'undo R-3 --dry-run',
    'undo C-12',
  ])
    .option('--dry-run', 'show what would be undone, and change nothing')
    .option('--preview <id>', 'undo only if that is still what the dry run showed')
    .action(async (ref: string, { json, dryRun, preview }) => {
      const kind = ({ C: 'change', R: 'run' } as const)[ref.trim().charAt(0).toUpperCase() as 'C' | 'R'];
      if (!kind) throw new Refusal('validation', 'Name a change, such as C-12, or a run, such as R-3.');
      print({ json }, await call('undo', { [kind]: ref, dry_run: dryRun, preview }), (result) =>
        undoReport(result, dryRun),
      );
    });
}
