import type { Result } from '../../../contract.ts';
import { table } from '../table.ts';
import { localTime } from '../text.ts';

export const webhookTable = (webhooks: Result<'list_webhooks'>['items']) =>
  table(webhooks, [
    { heading: 'WEBHOOK', cell: ({ name, id }) => name ?? id },
    { heading: 'URL', cell: ({ url }) => url, elastic: true },
    { heading: 'FAILING', cell: ({ failing }) => failing > 0 && String(failing) },
    { heading: 'EVENTS', cell: ({ events }) => events?.join(', ') ?? 'all', optional: true },
  ]);

export const deliveryTable = (deliveries: Result<'list_webhook_deliveries'>['items']) =>
  table(deliveries, [
    { heading: 'MESSAGE', cell: ({ id }) => id },
    { heading: 'EVENT', cell: ({ type, subject = '' }) => `${type} ${subject}` },
    { heading: 'STATUS', cell: ({ status }) => status },
    { heading: 'ERROR', cell: ({ last_error }) => last_error, elastic: true },
    { heading: 'MADE', cell: ({ created_at }) => localTime(created_at), optional: true },
  ]);
