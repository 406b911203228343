// LeetCode's Node, with the members that the problem gives it. linked.rs describes the tables.
package main

import (
	rjreflect "reflect"
	rjstrconv "strconv"
)

// Empty unless the problem has such nodes.
var rjMembers []string

// Holding them keeps their addresses from being used again.
var rjGiven = map[interface{}]bool{}

func rjIsLinked(kind rjreflect.Type) bool {
	return len(rjMembers) > 0 && kind.Kind() == rjreflect.Ptr && kind.Elem().Name() == "Node"
}

func (server *rjServer) takeTable(place rjreflect.Value) {
	var nodes []rjreflect.Value
	// A row may be named before it is read.
	at := func(row int) rjreflect.Value {
		for len(nodes) <= row {
			nodes = append(nodes, rjreflect.New(place.Type().Elem()))
		}
		if row < 0 {
			return rjreflect.Zero(place.Type())
		}
		return nodes[row]
	}
	takeLink := func() rjreflect.Value {
		var row int
		server.take(rjreflect.ValueOf(&row).Elem())
		return at(row)
	}
	server.eat("[")
	for row := 0; server.more(); row++ {
		rjGiven[at(row).Interface()] = true
		server.eat("[")
		server.take(at(row).Elem().FieldByName("Val"))
		for _, name := range rjMembers {
			server.more()
			member := at(row).Elem().FieldByName(name)
			if !server.eat("[") {
				member.Set(takeLink())
				continue
			}
			for server.more() {
				member.Set(rjreflect.Append(member, takeLink()))
			}
		}
		server.more()
		place.Set(nodes[0])
	}
}

func rjPutTable(out []byte, root rjreflect.Value) []byte {
	var nodes []rjreflect.Value
	rows := map[uintptr]int{0: -1}
	rowOf := func(node rjreflect.Value) int {
		if _, isKnown := rows[node.Pointer()]; !isKnown {
			rows[node.Pointer()] = len(nodes)
			nodes = append(nodes, node)
		}
		return rows[node.Pointer()]
	}
	rowOf(root)
	out = append(out, `{"rj table":[`...)
	for row := 0; row < len(nodes); row++ {
		if row > 0 {
			out = append(out, ',')
		}
		out = append(rjstrconv.AppendBool(append(out, '['), rjGiven[nodes[row].Interface()]), ',')
		out = rjPut(out, nodes[row].Elem().FieldByName("Val"))
		for _, name := range rjMembers {
			member := nodes[row].Elem().FieldByName(name)
			if out = append(out, ','); member.Kind() == rjreflect.Ptr {
				out = rjstrconv.AppendInt(out, int64(rowOf(member)), 10)
				continue
			}
			list := make([]int, member.Len())
			for at := range list {
				list[at] = rowOf(member.Index(at))
			}
			out = rjPut(out, rjreflect.ValueOf(list))
		}
		out = append(out, ']')
	}
	return append(out, "]}"...)
}
