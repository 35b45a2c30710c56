"""Graphs as GraphML, which Gephi, Cytoscape, igraph and NetworkX read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import BinaryIO, NamedTuple

from duckdb import DuckDBPyConnection
from lxml import etree

from befell.records.documents import Json
from befell.records.schemas import Schema
from befell.relgrams.model import scp_edges
from befell.store.rows import dictionaries
from befell.writers.timeml import NOT_IN_XML

NAMESPACE = "http://graphml.graphdrawing.org/xmlns"


class Graph(NamedTuple):
    """Nodes have an `id`, and edges a `source` and a `target`, besides their attributes."""

    directed: bool
    node_attributes: Mapping[str, str]  # with their GraphML types
    nodes: Iterable[Json]
    edge_attributes: Mapping[str, str]
    edges: Iterable[Json]


def rel_graph(db: DuckDBPyConnection) -> Graph:
    """Every tuple, joined to those that it occurs with. An edge's `weight` is its SCP."""
    tuples = "SELECT *, concat_ws(' ', arg1, rel, arg2) AS label FROM tuples ORDER BY id"

    def edges() -> Iterator[Json]:
        """Asked for only when the nodes are read: a connection streams one result at a time."""
        yield from dictionaries(
            scp_edges(db).select("t1 AS source, t2 AS target, scp AS weight, *")
        )

    return Graph(
        False,
        dict.fromkeys(("label", "arg1", "rel", "arg2"), "string") | {"count": "long"},
        dictionaries(db.sql(tuples)),
        {"weight": "double"} | dict.fromkeys(("count", "e11", "e12", "e21", "e22"), "long"),
        edges(),
    )


def schema_graph(schemas: Sequence[Schema]) -> Graph:
    """Each schema's actors, joined by its relations. An edge's `order` is its usual place."""
    nodes = [
        {"id": f"{schema.id}.{actor.id}", "label": actor.role, "actor": actor.id}
        | {"schema": schema.id, "name": schema.name}
        | {"types": "; ".join(actor.types), "instances": "; ".join(actor.instances)}
        for schema in schemas
        for actor in schema.actors
    ]
    edges = [
        {"source": f"{schema.id}.{each.arg1}", "target": f"{schema.id}.{each.arg2}"}
        | {"label": each.frame.wording, "schema": schema.id}
        | {"order": each.order, "documents": each.documents}
        for schema in schemas
        for each in schema.relations
    ]
    return Graph(
        True,
        dict.fromkeys(("label", "actor", "schema", "name", "types", "instances"), "string"),
        nodes,
        {"label": "string", "schema": "string", "order": "int", "documents": "int"},
        edges,
    )


def write_graphml(graph: Graph, file: BinaryIO) -> int:
    """Stream a graph to a file, and count its edges."""
    parts = (
        ("node", ("id",), graph.node_attributes, graph.nodes),
        ("edge", ("source", "target"), graph.edge_attributes, graph.edges),
    )
    count = 0
    with etree.xmlfile(file, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("graphml", xmlns=NAMESPACE):
            for tag, _, attributes, _ in parts:
                for name, kind in attributes.items():
                    key = {"id": f"{tag}_{name}", "for": tag, "attr.name": name, "attr.type": kind}
                    xml.write("\n", etree.Element("key", key))
            with xml.element("graph", edgedefault="directed" if graph.directed else "undirected"):
                for tag, names, attributes, rows in parts:
                    for row in rows:
                        element = etree.Element(tag, {name: _text(row[name]) for name in names})
                        for name in attributes:
                            data = etree.SubElement(element, "data", key=f"{tag}_{name}")
                            data.text = _text(row[name])
                        xml.write("\n", element)
                        count += tag == "edge"
    return count


def _text(value: object) -> str:
    return NOT_IN_XML.sub(" ", str(value))
