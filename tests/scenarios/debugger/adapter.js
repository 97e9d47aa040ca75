// Drives `ferrule dap` with @vscode/debugadapter-testsupport, over the programs that adapter.sh has built.
const assert = require('node:assert/strict');
const path = require('node:path');
const { DebugClient } = require('@vscode/debugadapter-testsupport');

const [program, basic, csharp] = ['app.exe', 'app.vb', 'shapes.cs'].map(name => path.resolve(name));

async function session(work) {
  const client = new DebugClient(process.env.FERRULE, 'dap', 'ferrule', { cwd: '/' }, true);
  client.defaultTimeout = 60000;
  client.printed = '';
  client.on('output', event => (client.printed += event.body.output));
  await client.start();
  await work(client);
  await client.stop();
}

// Sends a request that lets the program run, and gives the innermost frame of the stop that follows.
async function stop(client, request, reason, location) {
  const [trace] = await Promise.all([client.assertStoppedLocation(reason, location), request()]);
  return trace.body.stackFrames[0];
}

async function parts(client, variablesReference) {
  const { variables } = (await client.variablesRequest({ variablesReference })).body;
  return Object.fromEntries(variables.map(variable => [variable.name, variable]));
}

async function locals(client, frame) {
  const scope = (await client.scopesRequest({ frameId: frame.id })).body.scopes[0];
  return [await parts(client, scope.variablesReference), scope.variablesReference];
}

async function acrossLanguages(client) {
  const thread = { threadId: 1 };
  await client.hitBreakpoint({ program }, { path: basic, line: 5 });
  await stop(client, () => client.stepInRequest(thread), 'step', { path: csharp, line: 5 });
  let frame = await stop(client, () => client.nextRequest(thread), 'step', { path: csharp, line: 6 });
  const [variables, scope] = await locals(client, frame);
  assert.deepEqual([frame.name, variables.area.value, variables.area.type], ['Square.Area', '1', 'int']);

  await client.setVariableRequest({ variablesReference: scope, name: 'area', value: 'side + 99' });
  await stop(client, () => client.stepOutRequest(thread), 'step', { path: basic, line: 5 });
  await client.setBreakpointsRequest({ source: { path: basic }, breakpoints: [] });
  const breakpoints = [{ line: 5, logMessage: 'side {side}' }, { line: 7, condition: 'side > 1', hitCondition: '2' }];
  await client.setBreakpointsRequest({ source: { path: csharp }, breakpoints });
  frame = await stop(client, () => client.continueRequest(thread), 'breakpoint', { path: csharp, line: 7 });
  assert.equal(client.printed, 'é 100\nside 2\né 4\nside 3\n');

  const sides = (await client.evaluateRequest({ frameId: frame.id, expression: 'this.Sides' })).body;
  assert.equal(sides.indexedVariables, 3);
  assert.equal((await parts(client, sides.variablesReference))['[2]'].value, '3');
  await assert.rejects(client.evaluateRequest({ frameId: frame.id, expression: 'absent' }), /no 'absent'/);
  assert.deepEqual((await client.threadsRequest()).body.threads, [{ id: 1, name: 'Main Thread' }]);

  await client.setBreakpointsRequest({ source: { path: csharp }, breakpoints: [] });
  const ending = [client.waitForEvent('exited'), client.waitForEvent('terminated'), client.continueRequest(thread)];
  assert.equal((await Promise.all(ending))[0].body.exitCode, 3);
  assert.match(client.printed, /é 9\né 16\n$/);
}

async function unhandledException(client) {
  const launch = () => Promise.all([client.configurationSequence(), client.launch({ program, args: ['oops'] })]);
  await stop(client, launch, 'exception', { path: basic, line: 9 });
  const { exceptionId, description, breakMode } = (await client.exceptionInfoRequest({ threadId: 1 })).body;
  assert.deepEqual([exceptionId, description, breakMode], ['System.InvalidOperationException', 'oops', 'unhandled']);
  await Promise.all([client.waitForEvent('terminated'), client.continueRequest({ threadId: 1 })]);
  assert.match(client.printed, /Unhandled Exception: System.InvalidOperationException: oops/);
}

async function pauseWhileWaiting(client) {
  const settings = { program, args: ['wait'], env: { GREETING: 'hello' }, stopAtEntry: true };
  await stop(client, () => Promise.all([client.configurationSequence(), client.launch(settings)]), 'entry', { line: 3 });
  const greeting = await client.evaluateRequest({ expression: 'Environment.GetEnvironmentVariable("GREETING")' });
  assert.equal(greeting.body.result, '"hello"');
  await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: 'Square.Area', condition: 'side = 4' }] });
  await stop(client, () => client.continueRequest({ threadId: 1 }), 'breakpoint', { path: csharp, line: 5 });
  // The program may be paused before it has come to its wait.
  for (let frames = []; !frames.some(frame => frame.name === 'System.Threading.Thread.Sleep'); ) {
    await client.continueRequest({ threadId: 1 });
    const [stopped] = await Promise.all([client.waitForEvent('stopped'), client.pauseRequest({ threadId: 1 })]);
    assert.deepEqual([stopped.body.reason, stopped.body.threadId], ['pause', 1]);
    frames = (await client.stackTraceRequest({ threadId: 1 })).body.stackFrames;
    assert.equal((await locals(client, frames.at(-1)))[0].arguments.value, 'string[1]');
  }
}

async function badLaunch(client) {
  await assert.rejects(client.launch({ program: 'absent.exe' }), /cannot read 'absent.exe'/);
  await assert.rejects(client.stackTraceRequest({ threadId: 1 }), /no program has been started/);
}

(async () => {
  for (const work of [acrossLanguages, unhandledException, pauseWhileWaiting, badLaunch]) await session(work);
  console.log('all passed');
  process.exit(0);
})();
