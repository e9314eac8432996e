// Scripts that never end, or that would take all the memory or stack there is. Each is the body of a block.

/** One for each limit that can stop a script. */
export const PLAIN_RUNAWAYS: Record<string, string> = {
  'an empty loop': 'while (true);',
  'a search of a vast sparse array': 'new Array(2 ** 30).indexOf(0);',
  'a list of buffers that grows': 'const all = []; for (;;) all.push(new Uint8Array(1e5));',
  recursion: 'const down = () => down() + 1; down();',
};

const LOOPS = {
  'a loop that starts again from finally': 'while (true) try { while (true); } finally { continue; }',
  'a loop over an endless generator': 'function* count() { for (let n = 0; ; n++) yield n; } for (const n of count());',
  'an endless generator, spread': 'function* zeros() { while (true) yield 0; } const all = [...zeros()];',
  'a loop in the executor of a promise': 'new Promise(function () { while (true); });',
  'a loop of async functions that loop': 'async function spin() { while (true); } while (true) spin();',
  'promises without end': 'const again = () => Promise.resolve().then(again); again();',
  'a set that grows as it is walked': 'const seen = new Set([1]); seen.forEach((n) => seen.add(n + 2));',
  'a loop in a sort comparator that is caught': 'for (;;) try { [2, 1].sort(() => { for (;;); }); } catch {}',
  'a loop in a proxy trap': 'new Proxy({}, { get() { for (;;); } }).x',
  'a thrown error whose message loops': `throw Object.defineProperty(new Error(), 'message', { get() { for (;;); } });`,
  'logging for ever': `for (;;) console.log('x'.repeat(1e5));`,
};

/** The time goes by inside the interpreter's own functions, and not in the script. */
const BUILT_INS = {
  'a sparse array joined with nothing': `new Array(2 ** 30).join('');`,
  'a sparse array joined with commas': 'new Array(2 ** 30).join();',
  'a sparse includes': 'new Array(2 ** 30).includes(0);',
  'a sparse reverse': 'new Array(2 ** 30).reverse();',
  'a sparse sort': 'new Array(2 ** 30).sort();',
  'a sparse lastIndexOf': '[].lastIndexOf.call({ length: 2 ** 53 - 1 }, 1)',
  'long strings made for ever': `while (true) 'ab'.repeat(2 ** 21);`,
  'short searches for ever': 'const ones = new Array(1024).fill(1); while (true) ones.indexOf(2);',
  'copying a large buffer for ever': 'const a = new Uint8Array(4e6); for (;;) a.copyWithin(1, 0);',
  'a vast power of a bigint': '3n ** (2n ** 27n);',
  'a bigint squared for ever': 'for (let big = 5n; ; ) big = big * big;',
  'JSON of a tree whose branches are shared':
    'let tree = {}; for (let n = 0; n < 48; n++) tree = { left: tree, right: tree }; JSON.stringify(tree);',
  'a search for a string that nearly matches everywhere': `'-'.repeat(2 ** 20).indexOf('-'.repeat(2 ** 17) + '+');`,
  'a regular expression that backtracks': `/(a+)+$/.test('a'.repeat(50) + '!')`,
};

const MEMORY = {
  'an array made from a vast length': 'Array.from({ length: 2 ** 30 });',
  'a vast string': `'ab'.repeat(2 ** 29 - 1);`,
  'a string that doubles': `for (let text = 'ab'; ; ) text = text + text;`,
  'a huge buffer, caught': 'try { new ArrayBuffer(1e9); } catch {}',
  'buffers kept until there is no room, caught':
    'const kept = []; try { while (true) kept.push(new Float64Array(2 ** 17)); } catch {}',
  'small objects kept for ever': 'const kept = []; for (let n = 0; ; n++) kept.push({ row: n, column: n });',
  'long strings kept for ever': `const kept = []; while (true) kept.push('ab'.repeat(2 ** 19));`,
  'long arrays kept for ever': 'const kept = []; while (true) kept.push(new Array(2 ** 17).fill(1));',
  'a map that grows': 'const m = new Map(); for (let i = 0; ; i++) m.set(i, [i]);',
};

const STACK = {
  'recursion that starts again from catch': 'const down = () => { try { down(); } catch { down(); } }; down();',
  'recursion through a getter': 'const mirror = { get image() { return mirror.image; } }; mirror.image;',
  'recursion through a built-in': 'const down = () => [1].map(down); down();',
  'a long chain of proxies': 'let p = {}; for (let i = 0; i < 5e4; i++) p = new Proxy(p, {}); p.x;',
  'a deeply nested array, flattened': 'let a = []; for (let i = 0; i < 5e4; i++) a = [a]; a.flat(Infinity);',
  'a deeply nested regular expression': `new RegExp('(?:'.repeat(1e5) + ')'.repeat(1e5))`,
  'deeply nested JSON': `JSON.parse('['.repeat(2 ** 17));`,
  'deeply nested source': `globalThis.eval('('.repeat(2 ** 16) + '0' + ')'.repeat(2 ** 16));`,
};

export const SLY_RUNAWAYS: Record<string, string> = { ...LOOPS, ...BUILT_INS, ...MEMORY, ...STACK };
