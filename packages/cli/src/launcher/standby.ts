// `node standby.cjs server.js …` acts as `node server.js …` once its parent sends a message. This lets
// `inkwire dev` start Node before the build exists. If the parent goes first, the process ends.
process.argv.splice(1, 1);
process.once('message', () => require(process.argv[1] as string));
