import type { Command } from 'commander';
import { call } from '../api.ts';
import { clientCommand, listed, print } from '../command.ts';
import { paragraphs, wrapped } from '../text.ts';
import { paged } from '../views/page.ts';
import { deliveryTable, webhookTable } from '../views/webhook.ts';

export function webhook(program: Command): void {
  const webhooks = program
    .command('webhook')
    .description('post events to another service, and see what became of them');

  clientCommand(webhooks, 'create <url>', 'post your events to this address from now on', [
    'webhook create https://example.com/hook --name ci --events task.ready,run.ended',
  ])
    .addOption(
      listed('--events <types>', 'such as task.ready, task.completed, decision.opened; by default all'),
    )
    .option('--name <name>', "what a task's return_to and these commands call it")
    .action(async (url: string, { json, ...options }) =>
      print({ json }, await call('create_webhook', { url, ...options }), (made) =>
        paragraphs(
          wrapped(`The signing secret of ${made.name ?? made.id}. It is shown only now.`),
          `  ${made.secret}`,
        ),
      ),
    );

  clientCommand(webhooks, 'list', 'list your webhooks', ['webhook list'])
    .alias('ls')
    .action(async (options) =>
      print(options, await call('list_webhooks', {}), (page) =>
        paged(page, webhookTable, 'You have no webhooks.'),
      ),
    );

  clientCommand(webhooks, 'log <webhook>', "list a webhook's messages, newest first", ['webhook log ci'])
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action(async (webhook: string, { json, cursor }) =>
      print({ json }, await call('list_webhook_deliveries', { webhook, cursor }), (page) =>
        paged(page, deliveryTable, 'It has had nothing to send.'),
      ),
    );

  clientCommand(webhooks, 'resend <message>', 'send a message again, by its id in the log', [
    'webhook resend 0b9c7a52-3f0e-4d0b-9a55-6c1f1f3f8a10',
  ]).action(async (id: string, options) =>
    print(
      options,
      await call('resend_webhook_delivery', { id }),
      ({ delivery }) => `Sending ${delivery.type} again.`,
    ),
  );

  clientCommand(webhooks, 'delete <webhook>', 'delete a webhook, named by its name or id', [
    'webhook delete ci',
  ]).action(async (id: string, options) =>
    print(options, await call('delete_webhook', { id }), () => 'Deleted the webhook.'),
  );
}
