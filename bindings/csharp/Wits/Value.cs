using System.Globalization;
using System.Numerics;

namespace Wits
{
    public enum ValueKind : ulong { Number, Bool, Vector, Tag, Entity }

    /// <summary>
    /// A blackboard value, a parameter or a part of an action's state. Each of its kinds converts to it,
    /// and a string becomes a tag. Reading it as another kind throws.
    /// </summary>
    public readonly struct Value
    {
        private readonly double number;
        private readonly Entity entity;
        private readonly Vector3 vector;
        private readonly Tag tag;
        private readonly ValueKind type;

        private Value(ValueKind type, double number = 0, Entity entity = default, Vector3 vector = default, Tag tag = default)
        {
            this.number = number;
            this.entity = entity;
            this.vector = vector;
            this.tag = tag;
            this.type = type;
        }

        public ValueKind Kind => type;
        public double Number => As(ValueKind.Number, number);
        public bool Bool => As(ValueKind.Bool, number != 0);
        public Vector3 Vector => As(ValueKind.Vector, vector);
        public Tag Tag => As(ValueKind.Tag, tag);
        public Entity Entity => As(ValueKind.Entity, entity);

        public static implicit operator Value(double number) => new Value(ValueKind.Number, number);
        public static implicit operator Value(bool flag) => new Value(ValueKind.Bool, flag ? 1 : 0);
        public static implicit operator Value(Vector3 vector) => new Value(ValueKind.Vector, vector: vector);
        public static implicit operator Value(Tag tag) => new Value(ValueKind.Tag, tag: tag);
        public static implicit operator Value(string name) => new Tag(name);
        public static implicit operator Value(Entity entity) => new Value(ValueKind.Entity, entity: entity);
        public static implicit operator Value(Agent agent) => agent.Entity;

        public override string ToString() => type switch
        {
            ValueKind.Bool => Bool ? "true" : "false",
            ValueKind.Vector => vector.ToString(),
            ValueKind.Tag => tag.ToString(),
            ValueKind.Entity => entity.ToString(),
            _ => number.ToString(CultureInfo.InvariantCulture),
        };

        private T As<T>(ValueKind wanted, T value) =>
            type == wanted ? value : throw new WitsException(ErrorCode.InvalidValue, $"the value's kind is {type}, and not {wanted}");
    }
}
