export const LiveRun = (props: { point: string; onDone: (name: string) => void }) => <p>{props.point}</p>;
