using System;
using System.Collections.Generic;
using System.Numerics;

namespace Wits
{
    /// <summary>Where a simulation's agents can walk, and what blocks their sight.</summary>
    public sealed unsafe class Level
    {
        private readonly Session session;

        internal Level(Session session) => this.session = session;

        /// <summary>
        /// A grid whose cell (0, 0) has its outer corner at `origin`. The cells and their costs go row by row.
        /// Without them, every cell is open and costs 1.
        /// </summary>
        public void SetGrid(int width, int height, float cellSize = 1, Vector3 origin = default, ReadOnlySpan<Blocks> cells = default, ReadOnlySpan<float> costs = default, bool diagonals = true)
        {
            long count = (long)width * height;
            if ((!cells.IsEmpty && cells.Length != count) || (!costs.IsEmpty && costs.Length != count))
            {
                throw new WitsException(ErrorCode.InvalidValue, $"a grid of {width} by {height} needs {count} cells and costs, or none");
            }
            fixed (Blocks* firstCell = &Spans.First(cells))
            fixed (float* firstCost = &Spans.First(costs))
            {
                var grid = new NativeGrid { Width = width, Height = height, CellSize = cellSize, Origin = origin, Cells = firstCell, Costs = firstCost, HasNoDiagonals = diagonals ? 0U : 1U };
                session.Check(Native.wits_set_grid(session.Handle, &grid, (nuint)sizeof(NativeGrid)));
            }
        }

        /// <summary>Agents whose way it blocks plan again.</summary>
        public void SetCell(int x, int y, Blocks blocks) => session.Check(Native.wits_set_cell(session.Handle, x, y, (byte)blocks));

        /// <summary>From 0.001 to 1000. Plain floor costs 1.</summary>
        public void SetCellCost(int x, int y, float cost) => session.Check(Native.wits_set_cell_cost(session.Handle, x, y, cost));

        /// <summary>Replaces all walls.</summary>
        public void SetWalls(ReadOnlySpan<Wall> walls)
        {
            fixed (Wall* first = &Spans.First(walls))
            {
                session.Check(Native.wits_set_walls(session.Handle, first, (nuint)sizeof(Wall), (nuint)walls.Length));
            }
        }

        /// <summary>
        /// Agents walk on it in place of the grid. Set the first one while there is no agent. A later one replaces
        /// it from the next update on. No save holds it, so set it before a load.
        /// </summary>
        public void SetNavMesh(NavMeshPolygons polygons)
        {
            fixed (Vector3* vertices = polygons.Vertices)
            fixed (int* indices = polygons.Indices, sizes = polygons.Sizes)
            fixed (float* costs = polygons.Costs)
            fixed (WalkLink* links = polygons.Links)
            {
                var mesh = new NativeNavMesh
                {
                    Radius = polygons.Radius,
                    Height = polygons.Height,
                    Climb = polygons.Climb,
                    Vertices = vertices,
                    VertexCount = LengthOf(polygons.Vertices),
                    Indices = indices,
                    IndexCount = LengthOf(polygons.Indices),
                    Sizes = sizes,
                    SizeCount = LengthOf(polygons.Sizes),
                    Costs = costs,
                    CostCount = LengthOf(polygons.Costs),
                    Links = links,
                    LinkCount = LengthOf(polygons.Links),
                };
                session.Check(Native.wits_set_navmesh(session.Handle, &mesh, (nuint)sizeof(NativeNavMesh)));
            }
        }

        /// <summary>The same, from what <see cref="StoreNavMesh"/> or the program `wits bake` gave.</summary>
        public void LoadNavMesh(ReadOnlySpan<byte> stored)
        {
            fixed (byte* bytes = &Spans.First(stored))
            {
                session.Check(Native.wits_load_navmesh(session.Handle, bytes, (nuint)stored.Length));
            }
        }

        public byte[] StoreNavMesh()
        {
            void* bytes;
            nuint length;
            return session.Bytes(Native.wits_store_navmesh(session.Handle, &bytes, &length), &bytes, &length);
        }

        /// <summary>The nearest point of the navmesh, within four radii across and one height up or down.</summary>
        public Vector3? FindFloor(Vector3 point)
        {
            Vector3 floor;
            bool isFound;
            session.Check(Native.wits_find_floor(session.Handle, &point, &floor, &isFound));
            return isFound ? (Vector3?)floor : null;
        }

        /// <summary>With the game's own pathfinder: agents plan again when this number changes.</summary>
        public void SetPathRevision(ulong revision) => session.Check(Native.wits_set_path_revision(session.Handle, revision));

        /// <summary>Nobody walks through it. Like the other features, it blocks no sight.</summary>
        public Feature AddObstacle(Footprint shape) => AddShape(shape, (given, added) => Native.wits_add_obstacle(session.Handle, given, (nuint)sizeof(NativeShape), added));

        /// <summary>Gives the floor in it a cost from 0.001 to 1000. Where areas overlap, the newest counts.</summary>
        public Feature AddArea(Footprint shape, float cost) => AddShape(shape, (given, added) => Native.wits_add_area(session.Handle, given, (nuint)sizeof(NativeShape), cost, added));

        /// <summary>An obstacle to those whom its access keeps out.</summary>
        public Feature AddDoor(Footprint shape, Access access = default)
        {
            Feature door = AddShape(shape, (given, added) => Native.wits_add_door(session.Handle, given, (nuint)sizeof(NativeShape), added));
            SetAccess(door, access);
            return door;
        }

        public Feature AddLink(WalkLink link)
        {
            Feature added;
            session.Check(Native.wits_add_link(session.Handle, &link, &added));
            return added;
        }

        public void Remove(Feature feature) => session.Check(Native.wits_remove_feature(session.Handle, feature));

        public void SetAccess(Feature door, Access access) => session.Check(Native.wits_set_access(session.Handle, door, &access, (nuint)sizeof(Access)));

        /// <summary>For all links with this id, whether they were added or are part of the navmesh.</summary>
        public void SetLinkAccess(uint id, Access access) => session.Check(Native.wits_set_link_access(session.Handle, id, &access, (nuint)sizeof(Access)));

        /// <summary>For an area or an added link.</summary>
        public void SetCost(Feature feature, float cost) => session.Check(Native.wits_set_cost(session.Handle, feature, cost));

        /// <summary>That of every place outside the zones.</summary>
        public void SetAmbience(float light = 1, float noise = 0) => session.Check(Native.wits_set_ambience(session.Handle, light, noise));

        /// <summary>Replaces all zones. Where they overlap, the last one counts.</summary>
        public void SetZones(ReadOnlySpan<Zone> zones)
        {
            fixed (Zone* first = &Spans.First(zones))
            {
                session.Check(Native.wits_set_zones(session.Handle, first, (nuint)sizeof(Zone), (nuint)zones.Length));
            }
        }

        /// <summary>Replaces all marked spots.</summary>
        public void SetSpots(ReadOnlySpan<Spot> spots)
        {
            fixed (Spot* first = &Spans.First(spots))
            {
                session.Check(Native.wits_set_spots(session.Handle, first, (nuint)sizeof(Spot), (nuint)spots.Length));
            }
        }

        /// <summary>The level as wits has it, as lines to draw.</summary>
        public List<DebugLine> Lines(List<DebugLine>? into = null) => Lists.Read(session, Lists.LevelLines, default, into);

        private delegate ErrorCode ShapeAdder(NativeShape* shape, Feature* added);

        private static nuint LengthOf(Array? array) => (nuint)(array?.Length ?? 0);

        private Feature AddShape(Footprint shape, ShapeAdder add)
        {
            fixed (Vector3* points = shape.Points)
            {
                var given = new NativeShape { Radius = shape.Radius, Height = shape.Height, Points = points, PointCount = LengthOf(shape.Points) };
                Feature added;
                session.Check(add(&given, &added));
                return added;
            }
        }
    }
}
