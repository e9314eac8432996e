// The two ways to end a match early. Each asks first.
import type { JSX } from 'preact';
import type { RoomClient } from './client.ts';
import { AskingButton } from './question.tsx';

export function GiveUp({ roomClient }: { roomClient: RoomClient }): JSX.Element {
  return (
    <AskingButton
      label="Give up"
      title="Give up this match?"
      text={roomClient.link.room?.pairing ? 'It counts as a loss.' : 'You lose it, and keep your seat for the next.'}
      closer="Play on"
      onYes={() => roomClient.send({ type: 'giveUp' })}
    />
  );
}

export function StopMatch({ roomClient }: { roomClient: RoomClient }): JSX.Element {
  return (
    <AskingButton
      label="Stop match"
      title="Stop this match?"
      text="It ends for everyone, with no winner."
      closer="Play on"
      onYes={() => roomClient.send({ type: 'stop' })}
    />
  );
}
