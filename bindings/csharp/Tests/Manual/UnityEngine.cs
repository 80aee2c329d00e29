// Stand-ins for what the block of docs/unity.md uses of Unity, so that it is at least compiled.

using System;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public interface ITransform
    {
        Vector3 position { get; }
        Vector3 forward { set; }
    }

    public abstract class CharacterController
    {
        public abstract Vector3 velocity { get; }
        public abstract bool SimpleMove(Vector3 speed);
    }

    public abstract class TextAsset
    {
        public abstract string text { get; }
    }

    public class MonoBehaviour
    {
        public ITransform transform => throw new NotSupportedException(ToString());
    }

    public static class Time
    {
        public static float fixedDeltaTime => throw new NotSupportedException();
    }

    public static class Physics
    {
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask) => throw new NotSupportedException();
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeFieldAttribute : Attribute
    {
    }
}

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;
    }

    public static class NavMesh
    {
        public static NavMeshTriangulation CalculateTriangulation() => throw new NotSupportedException();
    }
}
