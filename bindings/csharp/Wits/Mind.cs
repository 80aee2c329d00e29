using System;
using System.Collections.Generic;

namespace Wits
{
    public readonly struct Motive
    {
        public readonly Tag Name;

        /// <summary>From -1 to 1. Higher is needier.</summary>
        public readonly float Level;
        public readonly float Weight;

        /// <summary>What bringing it down to 0 is worth now.</summary>
        public readonly float Urgency;
    }

    /// <summary>What a mind takes a change to come from. The default is what it is doing, or has lately done.</summary>
    public readonly struct Cause
    {
        /// <summary>Such as an arrow that hits it during a meal. It teaches nothing.</summary>
        public static readonly Cause Elsewhere = new Cause(-1);

        /// <summary>That of a trial can go into the game's own save.</summary>
        public readonly long Number;

        public Cause(long number) => Number = number;
    }

    /// <summary>One thing that a mind has learned. It prints as a sentence.</summary>
    public sealed class Lesson
    {
        private readonly NativeLesson lesson;
        private readonly string text;

        internal Lesson(NativeLesson lesson) => (this.lesson, text) = (lesson, Utf8.Decode(lesson.Text));

        public Tag Behavior => lesson.Behavior;
        public TagSet Tags => lesson.Tags;

        /// <summary>Further tags that made no difference.</summary>
        public TagSet Sometimes => lesson.Sometimes;
        public Tag Motive => lesson.Motive;
        public float Change => lesson.Change;

        /// <summary>Whether it also holds for things with further tags.</summary>
        public bool IsRule => lesson.IsRule;

        /// <summary>Whether the change was cut short, and may really be larger.</summary>
        public bool IsAtLeast => lesson.IsAtLeast;

        /// <summary>The share of the tries that have the change.</summary>
        public float Odds => lesson.Odds;

        /// <summary>Seconds from the end of the behavior to the change.</summary>
        public float Delay => lesson.Delay;
        public float Confidence => lesson.Confidence;

        /// <summary>The outcomes that it rests on.</summary>
        public int Count => (int)lesson.Count;

        public override string ToString() => text;
    }

    /// <summary>The motives of one agent, and what it has learned. Its archetype needs `motives`.</summary>
    public readonly unsafe struct Mind
    {
        private readonly Agent agent;

        internal Mind(Agent agent) => this.agent = agent;

        /// <summary>The cause to give for the late effects of what it began last.</summary>
        public Cause LatestTrial
        {
            get
            {
                long number;
                Check(Native.wits_get_latest_trial(agent.Sim, agent, &number));
                return new Cause(number);
            }
        }

        public List<Motive> Motives(List<Motive>? into = null) => Lists.Read(agent.Session, Lists.Motives, agent.Entity, into);

        public Motive GetMotive(string name)
        {
            Motive motive;
            Check(Native.wits_get_motive(agent.Sim, agent, Utf8.Name(name), &motive, (nuint)sizeof(Motive)));
            return motive;
        }

        public float Level(string motive) => GetMotive(motive).Level;

        /// <summary>The game's way to apply a consequence. The level stops at -1 and 1.</summary>
        public void Change(string motive, float amount, Cause cause = default) =>
            Check(Native.wits_change_motive(agent.Sim, agent, Utf8.Name(motive), amount, cause.Number));

        public void SetLevel(string motive, float level) => Check(Native.wits_set_motive_level(agent.Sim, agent, Utf8.Name(motive), level));
        public void SetWeight(string motive, float weight) => Check(Native.wits_set_motive_weight(agent.Sim, agent, Utf8.Name(motive), weight));

        /// <summary>For what the game makes it do. The tasks `mind`, `trying` and `use_station` run their own trials.</summary>
        public void BeginTrial(Tag behavior, TagSet tags, Entity thing = default)
        {
            var attempt = new NativeAttempt { Behavior = behavior, Tags = tags, Thing = thing };
            Check(Native.wits_begin_trial(agent.Sim, agent, &attempt, (nuint)sizeof(NativeAttempt)));
        }

        public void EndTrial(bool completed = true) => Check(Native.wits_end_trial(agent.Sim, agent, completed));

        /// <summary>Ends the trial, and learns nothing from it.</summary>
        public void CancelTrial() => Check(Native.wits_cancel_trial(agent.Sim, agent));

        /// <summary>What it expects a behavior on such a thing to be worth now.</summary>
        public float Appraise(Tag behavior, TagSet tags, Entity thing = default)
        {
            var attempt = new NativeAttempt { Behavior = behavior, Tags = tags, Thing = thing };
            float reward;
            Check(Native.wits_appraise(agent.Sim, agent, &attempt, (nuint)sizeof(NativeAttempt), &reward));
            return reward;
        }

        /// <summary>Finds rules in what it has learned, which the task `mind` does by itself while it idles.</summary>
        public void Reflect() => Check(Native.wits_reflect(agent.Sim, agent));

        /// <summary>Takes over what the teacher has learned, with a trust from 0 to 1.</summary>
        public void LearnFrom(Agent teacher, float trust) => Check(Native.wits_learn_from(agent.Sim, agent, agent.Session.Own(teacher), trust));

        /// <summary>What it has learned, without its instincts.</summary>
        public List<Lesson> Lessons()
        {
            agent.Session.TellTagNames();
            return Lists.Read<NativeLesson, Entity>(agent.Session, Lists.Lessons, agent, null).ConvertAll(each => new Lesson(each));
        }

        /// <summary>Its lessons as CSV, for an archetype's `knowledge_table`.</summary>
        public string ExportLessons()
        {
            IntPtr text;
            agent.Session.TellTagNames();
            return agent.Session.Text(Native.wits_export_lessons(agent.Sim, agent, &text), &text);
        }

        private void Check(ErrorCode code) => agent.Session.Check(code);
    }
}
