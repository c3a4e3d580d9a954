-- Each workspace's jobs are offered apart from the others', a limited number at a time.
drop index outbox_to_offer;
create index outbox_to_offer on outbox (workspace_id, job, offer_at);
-- A row that is in the queue or being worked on has an offer_at after its due_at. One that waits has the same time in both.
create index outbox_offered on outbox (workspace_id, job, offer_at) where offer_at > due_at;
