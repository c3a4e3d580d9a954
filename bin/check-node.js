// Runs before anything that an older Node cannot parse, so it keeps to the syntax of Node 12.
const OLDEST = 26;

if (Number.parseInt(process.versions.node, 10) < OLDEST) {
  console.error(
    `Nightdesk needs Node ${OLDEST} or newer, and this is ${process.version}. Get it from https://nodejs.org.`,
  );
  process.exit(1);
}
