// Calls a function by reflection. protocol.rs describes the protocol. It shares the solution's
// package, so every name starts with rj, those of its imports too.
package main

import (
	rjbufio "bufio"
	rjfmt "fmt"
	rjos "os"
	rjreflect "reflect"
	rjstrconv "strconv"
	rjstrings "strings"
	rjsyscall "syscall"
	rjtime "time"
)

type rjServer struct {
	replies *rjbufio.Writer
	// What is left of the request.
	json string
	// The nodes of the list or tree that was read last.
	nodes []rjreflect.Value
}

func (server *rjServer) say(line string) {
	server.replies.WriteString(line + "\n")
	server.replies.Flush()
}

func (server *rjServer) mismatch(wanted interface{}) {
	rjfmt.Fprintf(rjos.Stderr, "the case does not fit the parameters of the function: it takes %v at `%.40s`\n", wanted, server.json)
	rjos.Exit(1)
}

func (server *rjServer) eat(mark string) bool {
	found := rjstrings.HasPrefix(server.json, mark)
	if found {
		server.json = server.json[len(mark):]
	}
	return found
}

// True if another element follows; otherwise steps past the end of the array.
func (server *rjServer) more() bool {
	server.eat(",")
	return !server.eat("]")
}

func (server *rjServer) text() string {
	end := 1
	for ; server.json[end] != '"'; end++ {
		if server.json[end] == '\\' {
			end++
		}
	}
	text, _ := rjstrconv.Unquote(server.json[:end+1])
	server.json = server.json[end+1:]
	return text
}

// The members that lead on from a node, if this is a pointer to one.
func rjLinks(kind rjreflect.Type) (links []string) {
	if kind.Kind() == rjreflect.Ptr && kind.Elem().Kind() == rjreflect.Struct {
		for _, name := range []string{"Next", "Left", "Right"} {
			if _, found := kind.Elem().FieldByName(name); found {
				links = append(links, name)
			}
		}
	}
	return links
}

func (server *rjServer) takeNode(place rjreflect.Value, links []string) {
	if !server.eat("[") {
		var value int64
		server.take(rjreflect.ValueOf(&value).Elem())
		for _, node := range server.nodes {
			if node.Elem().FieldByName("Val").Int() == value {
				place.Set(node)
			}
		}
		return
	}
	server.nodes = nil
	for slots := []rjreflect.Value{place}; server.more(); slots = slots[1:] {
		if len(slots) == 0 {
			server.mismatch("a tree in which each node has a parent")
		}
		if !server.eat("null") {
			node := rjreflect.New(place.Type().Elem())
			server.take(node.Elem().FieldByName("Val"))
			slots[0].Set(node)
			server.nodes = append(server.nodes, node)
			for _, link := range links {
				slots = append(slots, node.Elem().FieldByName(link))
			}
		}
	}
}

func (server *rjServer) take(place rjreflect.Value) {
	kind := place.Kind()
	switch {
	case kind == rjreflect.Ptr && server.eat("null"):
	case rjIsLinked(place.Type()):
		server.takeTable(place)
	case kind == rjreflect.Ptr && rjLinks(place.Type()) != nil:
		server.takeNode(place, rjLinks(place.Type()))
	case kind == rjreflect.Ptr:
		place.Set(rjreflect.New(place.Type().Elem()))
		server.take(place.Elem())
	case kind == rjreflect.Slice && server.eat("["):
		items, zero := rjreflect.MakeSlice(place.Type(), 0, 0), rjreflect.Zero(place.Type().Elem())
		for server.more() {
			items = rjreflect.Append(items, zero)
			server.take(items.Index(items.Len() - 1))
		}
		place.Set(items.Slice3(0, items.Len(), items.Len()))
	case server.json[0] == '"':
		text := server.text()
		if letters := []rune(text); kind == rjreflect.String {
			place.SetString(text)
		} else if (kind == rjreflect.Uint8 && len(text) == 1) || (kind == rjreflect.Int32 && len(letters) == 1) {
			place.Set(rjreflect.ValueOf(letters[0]).Convert(place.Type()))
		} else {
			server.mismatch(place.Type())
		}
	default:
		end := rjstrings.IndexAny(server.json, ",]")
		if !rjSetScalar(place, rjstrings.TrimSuffix(server.json[:end], ".0")) {
			server.mismatch(place.Type())
		}
		server.json = server.json[end:]
	}
}

func rjSetScalar(place rjreflect.Value, word string) bool {
	switch {
	case place.CanInt():
		number, fault := rjstrconv.ParseInt(word, 10, place.Type().Bits())
		place.SetInt(number)
		return fault == nil
	case place.CanUint():
		number, fault := rjstrconv.ParseUint(word, 10, place.Type().Bits())
		place.SetUint(number)
		return fault == nil
	case place.CanFloat():
		number, fault := rjstrconv.ParseFloat(word, 64)
		place.SetFloat(number)
		return fault == nil
	case place.Kind() == rjreflect.Bool:
		place.SetBool(word == "true")
		return word == "true" || word == "false"
	}
	big, isBig := place.Addr().Interface().(interface{ UnmarshalJSON([]byte) error })
	return isBig && big.UnmarshalJSON([]byte(word)) == nil
}

func (server *rjServer) arguments(function rjreflect.Value) []rjreflect.Value {
	arguments := make([]rjreflect.Value, function.Type().NumIn())
	server.eat("[")
	for at := range arguments {
		kind := function.Type().In(at)
		for kind.Kind() == rjreflect.Slice {
			kind = kind.Elem()
		}
		if kind.Kind() == rjreflect.Struct || kind.Kind() == rjreflect.Map || kind.Kind() == rjreflect.Func {
			server.say("cannot " + rjstrings.TrimPrefix(kind.String(), "main."))
			rjos.Exit(0)
		}
		if !server.more() {
			server.mismatch("another argument")
		}
		arguments[at] = rjreflect.New(function.Type().In(at)).Elem()
		server.take(arguments[at])
	}
	if server.more() {
		server.mismatch("no more arguments")
	}
	return arguments
}

func rjPutNode(out []byte, root rjreflect.Value, links []string) []byte {
	seen, start, end := map[uintptr]bool{}, len(out), len(out)+1
	out = append(out, '[')
	for depth, level := 0, []rjreflect.Value{root}; len(level) > 0; depth++ {
		// Trees may share their branches, but no path is longer than the count of nodes.
		if depth > len(seen) {
			return append(out[:start], `"rj cycle"`...)
		}
		var next []rjreflect.Value
		for _, node := range level {
			if node.IsNil() {
				out = append(out, "null,"...)
				continue
			}
			seen[node.Pointer()] = true
			out = append(rjPut(out, node.Elem().FieldByName("Val")), ',')
			end = len(out) - 1
			for _, link := range links {
				next = append(next, node.Elem().FieldByName(link))
			}
		}
		level = next
	}
	return append(out[:end], ']')
}

func rjPutText(out []byte, text string) []byte {
	out = append(out, '"')
	for _, letter := range []byte(text) {
		if letter < ' ' || letter == '"' || letter == '\\' {
			out = append(out, rjfmt.Sprintf(`\u%04x`, letter)...)
		} else {
			out = append(out, letter)
		}
	}
	return append(out, '"')
}

func rjPut(out []byte, value rjreflect.Value) []byte {
	switch kind := value.Kind(); {
	case kind == rjreflect.Ptr && rjIsLinked(value.Type()):
		return rjPutTable(out, value)
	case kind == rjreflect.Ptr && rjLinks(value.Type()) != nil:
		return rjPutNode(out, value, rjLinks(value.Type()))
	case !value.IsValid() || ((kind == rjreflect.Ptr || kind == rjreflect.Interface) && value.IsNil()):
		return append(out, "null"...)
	case kind == rjreflect.Interface || (kind == rjreflect.Ptr && value.Elem().Kind() != rjreflect.Struct):
		return rjPut(out, value.Elem())
	case kind == rjreflect.Slice || kind == rjreflect.Array:
		out = append(out, '[')
		for at := 0; at < value.Len(); at++ {
			if at > 0 {
				out = append(out, ',')
			}
			out = rjPut(out, value.Index(at))
		}
		return append(out, ']')
	case kind == rjreflect.String:
		return rjPutText(out, value.String())
	case kind == rjreflect.Uint8:
		return rjPutText(out, string(rune(value.Uint())))
	case value.CanInt():
		return rjstrconv.AppendInt(out, value.Int(), 10)
	case value.CanFloat():
		// With an exponent, a whole double stays a double.
		return rjstrconv.AppendFloat(out, value.Float(), 'e', -1, value.Type().Bits())
	}
	return append(out, rjfmt.Sprint(value.Interface())...)
}

func rjCPU() rjtime.Duration {
	var usage rjsyscall.Rusage
	rjsyscall.Getrusage(rjsyscall.RUSAGE_SELF, &usage)
	return rjtime.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func rjCall(function rjreflect.Value, arguments []rjreflect.Value, took *rjtime.Duration) rjreflect.Value {
	cpuBefore, start := rjCPU(), rjtime.Now()
	results := function.Call(arguments)
	passed := rjtime.Since(start)
	// That clock counts in microseconds.
	if onCore := rjCPU() - cpuBefore + 2*rjtime.Microsecond; onCore < passed {
		passed = onCore
	}
	*took += passed
	return append(results, rjreflect.Value{})[0]
}

func (server *rjServer) callMethods(out []byte, constructor rjreflect.Value, took *rjtime.Duration) []byte {
	server.eat("[")
	server.text()
	server.more()
	object := rjCall(constructor, server.arguments(constructor), took)
	if object.Kind() != rjreflect.Ptr {
		held := rjreflect.New(object.Type())
		held.Elem().Set(object)
		object = held
	}
	out = append(out, "[null"...)
	for server.more() {
		name := server.text()
		method := object.MethodByName(rjstrings.ToUpper(name[:1]) + name[1:])
		if !method.IsValid() {
			rjfmt.Fprintf(rjos.Stderr, "the class has no method `%s`\n", name)
			rjos.Exit(1)
		}
		server.more()
		out = rjPut(append(out, ','), rjCall(method, server.arguments(method), took))
	}
	return append(out, ']')
}

func rjServe(entry interface{}, isClass, givesBack bool) {
	function, requests := rjreflect.ValueOf(entry), rjbufio.NewReader(rjos.NewFile(3, "requests"))
	server := rjServer{replies: rjbufio.NewWriter(rjos.NewFile(4, "replies"))}
	server.say("ready 1")
	for isFirst := true; ; isFirst = false {
		tellClock := func(word string) {
			if isFirst && !isClass {
				server.say(word)
			}
		}
		tellClock("pause")
		line, fault := requests.ReadString('\n')
		if fault != nil {
			return
		}
		server.json = line[rjstrings.LastIndex(line, "\t")+2:]
		var took rjtime.Duration
		var out []byte
		for server.more() {
			if out = append(out, ','); isClass {
				out = server.callMethods(out, function, &took)
				continue
			}
			arguments := server.arguments(function)
			tellClock("resume")
			result := rjCall(function, arguments, &took)
			tellClock("pause")
			if givesBack {
				result = rjreflect.ValueOf([]interface{}{rjAny(result), arguments[0].Interface()})
			}
			out = rjPut(out, result)
		}
		server.say(rjfmt.Sprintf("%d [%s]", took.Nanoseconds(), out[1:]))
	}
}

func rjAny(value rjreflect.Value) interface{} {
	if !value.IsValid() {
		return nil
	}
	return value.Interface()
}
