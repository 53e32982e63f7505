// The page's end of its talk with the program, all in JSON. ui/platform/browser_page.h is the other end.

const events = [];
const running = new Map(); // by ticket
let program = null;

const calls = {
  nextEvent: () => events.shift(),
  cancel: (ticket) => running.get(ticket)?.abort(),
  /** Begins a call that takes time. It gets {signal, report} after its own arguments. */
  begin(ticket, name, args) {
    const control = new AbortController();
    running.set(ticket, control);
    const report = (value) => tell("progress", { ticket, value });
    const end = (outcome) => {
      running.delete(ticket);
      tell("end", { ticket, ...outcome });
    };
    (async () => calls[name](...args, { signal: control.signal, report }))().then(
      (value) => end({ value }),
      (error) => end({ error: error.name }),
    );
  },
};

export function connect(instance) {
  program = instance;
}

/** Lets the program call these functions by their names. */
export function offer(functions) {
  Object.assign(calls, functions);
}

export function answer(request) {
  const [name, ...args] = JSON.parse(request);
  return JSON.stringify([calls[name](...args) ?? null]);
}

/** The program has dealt with the event when this returns. */
export function tell(name, details = {}) {
  events.push({ name, ...details });
  program._takeEvent();
}
