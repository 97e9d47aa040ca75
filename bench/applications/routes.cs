// Plans journeys over a road network with A*, for vehicles that weigh roads differently.
using System;
using System.Collections.Generic;

enum Surface { Motorway, Street, Track }

class Junction {
    public int Id;
    public double X, Y;
    public readonly List<Road> Roads = new List<Road>();
    public double DistanceTo(Junction other) => Math.Sqrt((X - other.X) * (X - other.X) + (Y - other.Y) * (Y - other.Y));
}

class Road {
    public Junction To;
    public Surface Surface;
    public double Length;
    public int Load;
}

interface IVehicle {
    double TopSpeed { get; }
    double Cost(Road road);
}

class Car : IVehicle {
    public double TopSpeed => 3;
    public double Cost(Road road) => road.Length / (3 - (int)road.Surface) * (1 + road.Load / 50.0);
}

class Bicycle : IVehicle {
    public double TopSpeed => 1;
    public double Cost(Road road) => road.Surface == Surface.Motorway ? road.Length * 20 : road.Length;
}

class Heap<TPriority, TItem> where TPriority : IComparable<TPriority> {
    readonly List<KeyValuePair<TPriority, TItem>> items = new List<KeyValuePair<TPriority, TItem>>();
    public int Count => items.Count;

    bool Order(int parent, int child) {
        if (items[parent].Key.CompareTo(items[child].Key) <= 0) return false;
        var held = items[parent];
        items[parent] = items[child];
        items[child] = held;
        return true;
    }

    public void Push(TPriority priority, TItem item) {
        items.Add(new KeyValuePair<TPriority, TItem>(priority, item));
        for (int at = Count - 1; at > 0 && Order((at - 1) / 2, at);) at = (at - 1) / 2;
    }

    public TItem Pop() {
        TItem top = items[0].Value;
        items[0] = items[Count - 1];
        items.RemoveAt(Count - 1);
        for (int at = 0, child = 1; child < Count; at = child, child = 2 * at + 1) {
            if (child + 1 < Count && items[child + 1].Key.CompareTo(items[child].Key) < 0) child++;
            if (!Order(at, child)) break;
        }
        return top;
    }
}

static class Program {
    const int Side = 120;
    static uint seed = 3;
    static int Next(int limit) => (int)(((seed = seed * 1664525 + 1013904223) >> 8) % limit);

    static void Connect(Junction a, Junction b, bool isMajor) {
        Surface surface = isMajor ? Surface.Motorway : Next(4) == 0 ? Surface.Track : Surface.Street;
        a.Roads.Add(new Road { To = b, Surface = surface, Length = a.DistanceTo(b) });
        b.Roads.Add(new Road { To = a, Surface = surface, Length = a.DistanceTo(b) });
    }

    static List<Road> Plan(Junction start, Junction goal, IVehicle vehicle) {
        var cost = new Dictionary<int, double> { [start.Id] = 0 };
        var via = new Dictionary<Junction, Tuple<Junction, Road>>();
        var settled = new HashSet<int>();
        var open = new Heap<double, Junction>();
        for (open.Push(0, start); open.Count > 0;) {
            Junction here = open.Pop();
            if (here == goal) break;
            if (!settled.Add(here.Id)) continue;
            foreach (Road road in here.Roads) {
                double reached = cost[here.Id] + vehicle.Cost(road), before;
                if (cost.TryGetValue(road.To.Id, out before) && before <= reached) continue;
                cost[road.To.Id] = reached;
                via[road.To] = Tuple.Create(here, road);
                open.Push(reached + road.To.DistanceTo(goal) / vehicle.TopSpeed, road.To);
            }
        }
        var route = new List<Road>();
        for (Junction at = goal; at != start; at = via[at].Item1) route.Add(via[at].Item2);
        route.Reverse();
        return route;
    }

    static void Main(string[] args) {
        var map = new Junction[Side * Side];
        for (int i = 0; i < map.Length; i++) {
            int x = i % Side, y = i / Side;
            map[i] = new Junction { Id = i, X = x + Next(800) / 1000.0, Y = y + Next(800) / 1000.0 };
            if (x > 0) Connect(map[i], map[i - 1], y % 15 == 0);
            if (y > 0) Connect(map[i], map[i - Side], x % 15 == 0);
        }
        IVehicle[] fleet = { new Car(), new Car(), new Bicycle() };
        var driven = new double[3];
        for (int trip = args.Length > 0 ? int.Parse(args[0]) : 400; trip > 0; trip--)
            foreach (Road road in Plan(map[Next(map.Length)], map[Next(map.Length)], fleet[trip % fleet.Length])) {
                road.Load++;
                driven[(int)road.Surface] += road.Length;
            }
        foreach (Surface surface in Enum.GetValues(typeof(Surface))) Console.WriteLine($"{surface}: {(long)driven[(int)surface]}");
    }
}
