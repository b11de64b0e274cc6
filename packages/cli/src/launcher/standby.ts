// `node standby.cjs server.js …` acts as `node server.js …` once its parent sends a message. By it, `inkwire dev` has
// Node started before the build that it is to run exists. If the parent goes first, it ends.
process.argv.splice(1, 1);
process.once('message', () => require(process.argv[1] as string));
