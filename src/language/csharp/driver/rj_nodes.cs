// Lists, trees, and LeetCode's Node, whose tables linked.rs describes.
namespace Rj
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using System.Text.Json;

    static class Nodes
    {
        static readonly string[] Members = Driver.Flag("--links=")?.Split(',');
        static readonly HashSet<object> Given = new(ReferenceEqualityComparer.Instance);
        // The nodes of the list or tree that was read last.
        static List<object> last = new();

        public static bool IsNode(Type type) => (type.Name is "ListNode" or "TreeNode" || IsLinked(type)) && type.GetField("val") != null;
        static bool IsLinked(Type type) => type.Name == "Node" && Members != null;
        static string[] Links(Type type) => type.Name == "ListNode" ? new[] { "next" } : new[] { "left", "right" };
        static object Get(object node, string name) => node.GetType().GetField(name).GetValue(node);
        static void Set(object node, string name, object value) => node.GetType().GetField(name).SetValue(node, value);

        static object Make(Type type, JsonElement value)
        {
            var node = RuntimeHelpers.GetUninitializedObject(type);
            Set(node, "val", value.GetInt32());
            return node;
        }

        // A lone value is that node of the list or tree before it.
        public static object Read(JsonElement json, Type type)
        {
            if (IsLinked(type))
                return ReadTable(json.EnumerateArray().ToArray(), type);
            if (json.ValueKind != JsonValueKind.Array)
                return last.Find(node => Get(node, "val").Equals(json.GetInt32()));
            var links = Links(type);
            last = new();
            int slot = -1;
            foreach (var item in json.EnumerateArray())
            {
                if (item.ValueKind != JsonValueKind.Null)
                {
                    last.Add(Make(type, item));
                    if (slot >= 0)
                        Set(last[slot / links.Length], links[slot % links.Length], last[^1]);
                }
                slot++;
            }
            return last.FirstOrDefault();
        }

        static object ReadTable(JsonElement[] table, Type type)
        {
            var nodes = table.Select(row => Make(type, row[0])).ToArray();
            Given.UnionWith(nodes);
            object Member(JsonElement to)
            {
                if (to.ValueKind != JsonValueKind.Array)
                    return nodes.ElementAtOrDefault(to.GetInt32());
                var list = (IList)Activator.CreateInstance(typeof(List<>).MakeGenericType(type));
                foreach (var place in to.EnumerateArray())
                    list.Add(Member(place));
                return list;
            }
            for (int at = 0; at < nodes.Length; at++)
                for (int column = 0; column < Members.Length; column++)
                    Set(nodes[at], Members[column], Member(table[at][column + 1]));
            return nodes.FirstOrDefault();
        }

        // Its values, level by level.
        public static string Written(object root)
        {
            if (IsLinked(root.GetType()))
                return WrittenTable(root);
            var values = new List<object>();
            var seen = new HashSet<object>(ReferenceEqualityComparer.Instance);
            var level = new List<object> { root };
            for (int depth = 0; level.Count > 0; depth++)
            {
                // Trees may share their branches, but no path is longer than the count of nodes.
                if (depth > seen.Count)
                    return "\"rj cycle\"";
                values.AddRange(level.Select(node => node == null ? null : Get(node, "val")));
                level.RemoveAll(node => node == null);
                seen.UnionWith(level);
                level = level.SelectMany(node => Links(root.GetType()).Select(link => Get(node, link))).ToList();
            }
            return Values.Written(values.Take(values.FindLastIndex(value => value != null) + 1));
        }

        static string WrittenTable(object root)
        {
            var nodes = new List<object>();
            var places = new Dictionary<object, int>(ReferenceEqualityComparer.Instance);
            object Place(object member)
            {
                if (member is IEnumerable list)
                    return list.Cast<object>().Select(Place).ToList();
                if (member != null && places.TryAdd(member, nodes.Count))
                    nodes.Add(member);
                return member == null ? -1 : places[member];
            }
            Place(root);
            var table = new List<object>();
            for (int at = 0; at < nodes.Count; at++)
                table.Add(new[] { Given.Contains(nodes[at]), Get(nodes[at], "val") }.Concat(Members.Select(name => Place(Get(nodes[at], name)))).ToList());
            return $"{{\"rj table\":{Values.Written(table)}}}";
        }
    }
}
