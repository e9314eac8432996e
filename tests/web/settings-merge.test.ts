import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../web/settings/format.ts';
import { mergeSettings } from '../../web/settings/merge.ts';

/** A browser. `sync` gives the parts that clash, after answering any with `side`. */
function deviceOf(server, start = {}) {
  const device = {
    settings: DEFAULT_SETTINGS,
    meeting: {},
    change({ handling, ...rest }) {
      device.settings = { ...device.settings, ...rest, handling: { ...device.settings.handling, ...handling } };
    },
    sync(side?) {
      const merge = (choice?) => mergeSettings(device.settings, server.copy ?? null, device.meeting, choice);
      const { here, meeting, send, clashes } = merge(side && { side, clashes: merge().clashes });
      Object.assign(device, { settings: here, meeting: { ...meeting, ...send?.meeting } });
      if (send) server.copy = send.there;
      return clashes.map(({ part }) => part);
    },
  };
  device.change(start);
  return device;
}

function pair() {
  const server = {};
  const [desk, phone] = [deviceOf(server), deviceOf(server)];
  desk.sync();
  phone.sync();
  return { server, desk, phone };
}

test("a new device takes the player's settings, but not their volume or touch controls", () => {
  const server = {};
  deviceOf(server, { theme: 'dark', handling: { das: 7 }, volume: 5, touch: 'off' }).sync();
  const phone = deviceOf(server, { volume: 90 });
  expect(phone.sync()).toEqual([]);
  expect(phone.settings).toMatchObject({ theme: 'dark', handling: { das: 7 }, volume: 90, touch: 'buttons' });
});

test('the soft drop setting travels, and so does its return to the default, which settings leave unsaid', () => {
  const { desk, phone } = pair();
  for (const heldSoftDrop of ['off', undefined]) {
    desk.settings = {
      ...desk.settings,
      handling: { ...DEFAULT_SETTINGS.handling, ...(heldSoftDrop && { heldSoftDrop }) },
    };
    expect([desk.sync(), phone.sync()]).toEqual([[], []]);
    expect(phone.settings.handling.heldSoftDrop).toBe(heldSoftDrop);
  }
});

test('changes to different parts, made apart, both stand', () => {
  const { desk, phone } = pair();
  desk.change({ handling: { das: 7 } });
  phone.change({ handling: { arr: 0 }, patterns: true });
  expect([desk.sync(), phone.sync(), desk.sync()]).toEqual([[], [], []]);
  expect(desk.settings).toMatchObject({ handling: { das: 7, arr: 0 }, patterns: true });
  expect(phone.settings).toEqual(desk.settings);
});

test.each([
  ['here', 5],
  ['there', 7],
])('a part that both changed stays on each until the player chooses: %s', (side, das) => {
  const { desk, phone } = pair();
  desk.change({ handling: { das: 7 } });
  phone.change({ handling: { das: 5 }, theme: 'dark' });
  expect([desk.sync(), phone.sync(), desk.sync(), phone.sync()]).toEqual([[], ['handling.das'], [], ['handling.das']]);
  expect([desk, phone].map(({ settings }) => [settings.handling.das, settings.theme])).toEqual([
    [7, 'dark'],
    [5, 'dark'],
  ]);
  expect([phone.sync(side), desk.sync()]).toEqual([[], []]);
  expect([desk, phone].map(({ settings }) => settings.handling.das)).toEqual([das, das]);
});

test("a browser's own settings neither replace a recovered player's nor are replaced", () => {
  const { server, desk } = pair();
  const bindings = { ...DEFAULT_SETTINGS.bindings, hold: ['KeyQ'] };
  const borrowed = deviceOf(server, { bindings });
  expect([borrowed.sync(), desk.sync()]).toEqual([['bindings'], []]);
  expect([borrowed.settings.bindings, desk.settings.bindings]).toEqual([bindings, DEFAULT_SETTINGS.bindings]);
});

test('an answer does not cover a value that the player was not shown', () => {
  const here = { ...DEFAULT_SETTINGS, skin: 'a' };
  const { clashes } = mergeSettings(here, { version: 1, skin: 'b' }, {});
  expect(mergeSettings(here, { version: 1, skin: 'c' }, {}, { side: 'here', clashes }).clashes).toHaveLength(1);
});

test("a newer version's parts and values survive this one's changes, and an older one's gaps are filled", () => {
  const { server, desk } = pair();
  const { patterns: _, ...older } = server.copy;
  server.copy = { ...older, version: 2, theme: 'sepia', zoom: 3, handling: { ...older.handling, glide: 1, das: 4 } };
  desk.change({ handling: { arr: 0 } });
  expect([desk.sync(), desk.sync()]).toEqual([[], []]);
  expect(desk.settings).toMatchObject({ version: 1, theme: 'system', handling: { das: 4, arr: 0 } });
  expect(server.copy).toMatchObject({
    version: 2,
    theme: 'sepia',
    zoom: 3,
    patterns: false,
    handling: { glide: 1, arr: 0 },
  });
  desk.change({ theme: 'dark' });
  expect(desk.sync()).toEqual(['theme']);
});

test('whatever two devices do, they agree once the questions are answered', () => {
  const step = fc.tuple(fc.nat(1), fc.constantFrom('das', 'arr'), fc.nat(3), fc.boolean());
  fc.assert(
    fc.property(fc.array(step), fc.constantFrom('here', 'there'), (steps, side) => {
      const { desk, phone } = pair();
      for (const [which, name, value, isOnline] of steps) {
        const device = [desk, phone][which];
        const before = device.settings.handling[name];
        device.change({ handling: { [name]: value } });
        if (!isOnline) continue;
        const isNews = value !== before && value !== device.meeting[`handling.${name}`].here;
        device.sync();
        if (isNews) expect(device.settings.handling[name]).toBe(value);
      }
      expect([desk.sync(side), phone.sync(side), desk.sync()]).toEqual([[], [], []]);
      expect(phone.settings).toEqual(desk.settings);
    }),
  );
});
