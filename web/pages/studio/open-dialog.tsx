// Everything that a draft can start from.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import type { Listing } from '../../../core/stack/listing.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { labelOf } from '../../ui/format.ts';
import { groupsOf, matches } from '../../ui/picker/groups.ts';
import { Problem } from '../../ui/problem.tsx';
import type { DraftContent } from './drafts.ts';
import { ACCEPTED, sourceOf } from './files.ts';
import { fromServer, fromTemplate } from './starts.ts';

interface Props {
  listings: readonly Listing[];
  templates: Record<string, string>;
  onOpen(content: DraftContent): void;
  onClose(): void;
}

export function OpenDialog({ listings, templates, onOpen, onClose }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const [problem, setProblem] = useState('');
  const open = (loading: Promise<DraftContent>): Promise<void> =>
    loading.then(onOpen, (error) => setProblem(messageOf(error)));
  const onFiles = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    input.value = '';
    if (files.length > 0) void open(sourceOf(files).then((source) => ({ source, base: null })));
  };
  const groups = groupsOf(listings.filter((listing) => matches(listing, search)));
  return (
    <Dialog title="Start a draft" onClose={onClose}>
      {problem && <Problem message={problem} />}
      <h3 class="caption">From a template or a file</h3>
      <div class="row">
        {Object.entries(templates).map(([name, text]) => (
          <button type="button" key={name} onClick={() => onOpen(fromTemplate(name, text))}>
            {labelOf(name)}
          </button>
        ))}
        <label class="button chooser">
          Open a file…
          <input type="file" accept={ACCEPTED} multiple onChange={onFiles} />
        </label>
      </div>
      <h3 class="caption">From a plugin on this server</h3>
      <input
        type="search"
        aria-label="Search the plugins"
        placeholder="Search"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="starts">
        {groups.length === 0 && <p class="muted">No plugin matches.</p>}
        {groups.map(({ heading, listings: members }) => (
          <div class="row" key={heading}>
            <span class="muted">{heading}</span>
            {members.map(({ id, description }) => (
              <button type="button" key={id} title={description} onClick={() => open(fromServer(id, listings))}>
                {id}
              </button>
            ))}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
