// Runs sweeps off the main thread. Each worker has its own copy of the program: see src/measure/sweep/order.rs.

// All that a worker does. It is sent as text, so that the single file needs nothing beside it.
function tweaklabWorker() {
  const assignments = new Map();
  // Work goes on by messages to itself, so that the page's messages get their turns.
  const { port1: turns, port2: nextTurn } = new MessageChannel();
  let hasTurn = false;
  let loading;

  turns.onmessage = () => {
    for (const [job, assignment] of assignments) {
      postMessage({ job, report: assignment.work() });
      if (assignment.is_done()) stop(job);
    }
    hasTurn = false;
    askForTurn();
  };

  function askForTurn() {
    if (!hasTurn && assignments.size > 0) nextTurn.postMessage((hasTurn = true));
  }

  function stop(job) {
    assignments.get(job)?.free();
    assignments.delete(job);
  }

  async function load({ program, bindings }) {
    const exports = await import(bindings);
    await exports.default({ module_or_path: program });
    return exports;
  }

  onmessage = async ({ data }) => {
    const { Assignment } = await (loading ??= load(data));
    if (data.order) assignments.set(data.job, Assignment.of(data.order, data.firstRun, data.stride));
    else stop(data.job);
    askForTurn();
  };
  onunhandledrejection = event => reportError(event.reason);
}

const tweaklabWorkers = (() => {
  const workers = [];
  const reports = new Map();
  let lastJob = 0;
  let hasFailed = false;

  // Where workers are forbidden, or one stops, the page does the sweeps itself.
  function giveUp() {
    hasFailed = true;
    for (const worker of workers.splice(0)) worker.terminate();
  }

  function hire(program, bindings) {
    const worker = new Worker(URL.createObjectURL(new Blob([`(${tweaklabWorker})()`], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => data.report !== "[]" && reports.get(data.job)?.push(data.report);
    worker.onerror = event => (event.preventDefault(), giveUp());
    worker.postMessage({ program, bindings });
    return worker;
  }

  return {
    cores: () => navigator.hardwareConcurrency ?? 1,
    haveFailed: () => hasFailed,
    take: job => reports.get(job).shift(),
    start(program, bindings, order, firstRun, count) {
      const job = ++lastJob;
      reports.set(job, []);
      try {
        for (let place = 0; place < count; place++) {
          (workers[place] ??= hire(program, bindings)).postMessage({ job, order, firstRun: firstRun + place, stride: count });
        }
      } catch {
        giveUp();
      }
      return job;
    },
    stop(job) {
      reports.delete(job);
      for (const worker of workers) worker.postMessage({ job });
    },
  };
})();
