// Which folder may import which. docs/architecture.md says what each one holds.

/** Lowest first: a folder imports only those before it. Each of the three also imports the files at the top of core. */
const LAYERS = {
  core: 'engine stack syntax diagnostics compiler sandbox timeline replay bot formats match audit api export',
  host: 'plugins store workers rooms http redis tbp dev cli',
  web: 'settings assets draw sound game input ui pages app exported',
};

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const layers = Object.entries(LAYERS).flatMap(([top, names]) =>
  names.split(' ').map((name, index, all) =>
    // A folder that is not listed can be imported by none.
    forbid(
      `${top}/${name} imports only the layers below it`,
      { path: `^${top}/${name}/` },
      { path: `^${top}/[^/]+/`, pathNot: `^${top}/(${all.slice(0, index + 1).join('|')})/` },
    ),
  ),
);

export default {
  forbidden: [
    ...layers,
    forbid('the files at the top of core import no folder', { path: '^core/[^/]+$' }, { path: '^core/[^/]+/' }),
    forbid('core imports only core', { path: '^core/' }, { path: '^(host|web|plugins|tests)/' }),
    forbid(
      'host and web share only core',
      { path: '^(host|web)/' },
      { path: '^(host|web|plugins|tests)/', pathNot: '^$1/' },
    ),
    forbid(
      'a page imports no other page',
      { path: '^web/pages/([^/]+)/' },
      { path: '^web/pages/', pathNot: '^web/pages/$1/' },
    ),
    forbid('nothing imports an entry of web', { path: '^web/' }, { path: '^web/[^/]+$' }),
    forbid(
      'only the command line imports the headless API',
      { path: '^host/(?!cli/)[^/]+/' },
      { path: '^host/(?!package\\.ts)[^/]+$' },
    ),
  ],
  options: { tsPreCompilationDeps: true, includeOnly: '^(core|host|web|plugins|tests)/' },
};
