// Loaded into nf by `npm start`. nf stops its processes on SIGINT only, and would orphan them on any other signal.
for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.once(signal, () => process.emit('SIGINT'));
