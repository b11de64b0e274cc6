// The language server, through its protocol.
import { setTimeout as sleep } from 'node:timers/promises';
import { openInEditor } from './editor.mjs';
import { atMost } from './goals.mjs';
import { project } from './install.mjs';
import { expectText, inTurns, timeCleanBuild } from './measure.mjs';
import { inkwire, toolFiles } from './peers/inkwire.mjs';
import { prepare } from './side-by-side.mjs';
import { figure, printTable, times } from './table.mjs';
import { toolsOf } from './workload.mjs';

const size = 500;
const editsPerPass = 10;

export async function timeLanguageServer({ passes }) {
  const folder = project(inkwire, 'edited', inkwire.files(toolsOf(size)));
  const [[path, document]] = Object.entries(toolFiles(toolsOf(size).at(-1)));
  const { change, ask, stop } = await openInEditor(folder, path, document);
  let serial = 0;

  /** The mean time of `act`, at a typist's pace. */
  const timed = (act) => async () => {
    let total = 0;
    for (let edit = 0; edit < editsPerPass; edit++) {
      await sleep(100);
      const began = performance.now();
      await act();
      total += performance.now() - began;
    }
    return { ms: total / editsPerPass };
  };
  const faulty = async () => expectText((await change(`${document}{{input.nope${++serial}}}`))[0].message, 'nope');
  const sound = () => change(`${document}Edit ${++serial}.`);
  const completed = async () => {
    const position = { line: document.split('\n').length - 1, character: 2 };
    change(`${document}{{`);
    expectText(JSON.stringify(await ask('completion', position)), 'input');
  };

  try {
    const build = () => timeCleanBuild(inkwire.build, prepare(inkwire, size));
    const [clean, ...edits] = await inTurns(passes, [build, timed(faulty), timed(sound), timed(completed)]);
    const names = ['Diagnostics of a faulty edit', 'Diagnostics of a sound edit', 'An edit and its completion'];
    printTable(
      `Language server, ${size} tools, ms`,
      ['', 'Time', 'Of a clean build'],
      [
        ['Clean build', figure(clean.ms), ''],
        ...edits.map(({ ms }, index) => [names[index], figure(ms), times(ms / clean.ms)]),
      ],
    );
    atMost(
      0.1,
      "An edit's diagnostics, 500 tools: time against a clean build",
      Math.max(edits[0].ms, edits[1].ms) / clean.ms,
    );
  } finally {
    stop();
  }
}
