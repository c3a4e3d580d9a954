import { sql } from 'kysely';
import { Refusal } from '../../../core/errors.ts';
import { uuid } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { seesPersonal } from '../../../core/visibility.ts';

export const forgetRunner = operation({
  name: 'forget_runner',
  description:
    'Stop expecting a runner that is gone for good. One that is still alive comes back to the list.',
  returns: '{forgotten}: its name',
  callers: 'people',
  effect: 'replaces',
  input: { id: uuid() },
  async run({ db, caller }, { id }) {
    const [runner] = await db.rows(
      sql<{
        name: string;
      }>`delete from runners r where r.id = ${id} and ${seesPersonal(caller, 'r')} returning name`,
    );
    if (!runner) throw new Refusal('not_found', `You have no runner ${id}. list_runners shows yours.`);
    return { forgotten: runner.name };
  },
});
