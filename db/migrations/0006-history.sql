-- What undo needs of the event log.

alter table events
  -- Shared by the events of one call, which are undone together.
  add column call bigint not null default txid_current(),
  -- The parts of the change that a person has reversed.
  add column undone text[];
