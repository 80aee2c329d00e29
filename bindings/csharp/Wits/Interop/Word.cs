using System;

namespace Wits
{
    /// <summary>One of the game's actions, conditions or other functions, as its callbacks reach it.</summary>
    internal sealed class Word : CallbackTarget
    {
        public Word(Session session, string name, Parameter[]? parameters)
            : base(session)
        {
            Name = name;
            Parameters = Copy(parameters);
        }

        public string Name { get; }
        public Parameter[] Parameters { get; }
        public Parameter[] State { get; set; } = Array.Empty<Parameter>();
        public ActionTick? Tick { get; set; }
        public ActionTick? WindDown { get; set; }
        public ActionExit? Exit { get; set; }
        public Measure? Evaluate { get; set; }

        /// <summary>The library's order is fixed when the word is added, so the game must not change this one.</summary>
        public static Parameter[] Copy(Parameter[]? declared) => (Parameter[]?)declared?.Clone() ?? Array.Empty<Parameter>();

        /// <summary>`what` is for the message, if there is no such name.</summary>
        public int IndexIn(Parameter[] declared, string name, string what)
        {
            for (int i = 0; i < declared.Length; i++)
            {
                if (declared[i].Name == name)
                {
                    return i;
                }
            }
            throw new WitsException(ErrorCode.NotFound, $"'{Name}' declares no {what} '{name}'");
        }
    }
}
