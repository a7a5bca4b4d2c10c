<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/weft">
    <file>style.css</file>
    <file alias="icons/scalable/apps/weft-logo.svg">../data/desktop/weft.svg</file>
    <file preprocess="xml-stripblanks">weft-shortcuts-window.ui</file>
    <file preprocess="xml-stripblanks">weft-bookmark-popover.ui</file>
    <file preprocess="xml-stripblanks">weft-bookmark-row.ui</file>
    <file preprocess="xml-stripblanks">weft-compare-controls.ui</file>
    <file preprocess="xml-stripblanks">weft-compare-timelines.ui</file>
    <file preprocess="xml-stripblanks">weft-diagnosis-bar.ui</file>
    <file preprocess="xml-stripblanks">weft-event-list.ui</file>
    <file preprocess="xml-stripblanks">weft-fact-row.ui</file>
    <file preprocess="xml-stripblanks">weft-failure-page.ui</file>
    <file preprocess="xml-stripblanks">weft-filter-popover.ui</file>
    <file preprocess="xml-stripblanks">weft-finding-list.ui</file>
    <file preprocess="xml-stripblanks">weft-finding-row.ui</file>
    <file preprocess="xml-stripblanks">weft-graph-inspector.ui</file>
    <file preprocess="xml-stripblanks">weft-graph-view.ui</file>
    <file preprocess="xml-stripblanks">weft-lane-menu.ui</file>
    <file preprocess="xml-stripblanks">weft-lane-view.ui</file>
    <file preprocess="xml-stripblanks">weft-line-list.ui</file>
    <file preprocess="xml-stripblanks">weft-line-row.ui</file>
    <file preprocess="xml-stripblanks">weft-listing-window.ui</file>
    <file preprocess="xml-stripblanks">weft-live-bar.ui</file>
    <file preprocess="xml-stripblanks">weft-logical-controls.ui</file>
    <file preprocess="xml-stripblanks">weft-option-field.ui</file>
    <file preprocess="xml-stripblanks">weft-cache-dialog.ui</file>
    <file preprocess="xml-stripblanks">weft-options-dialog.ui</file>
    <file preprocess="xml-stripblanks">weft-outline-pane.ui</file>
    <file preprocess="xml-stripblanks">weft-property-panel.ui</file>
    <file preprocess="xml-stripblanks">weft-query-editor.ui</file>
    <file preprocess="xml-stripblanks">weft-query-view.ui</file>
    <file preprocess="xml-stripblanks">weft-save-graphs-row.ui</file>
    <file preprocess="xml-stripblanks">weft-save-graphs.ui</file>
    <file preprocess="xml-stripblanks">weft-search-area.ui</file>
    <file preprocess="xml-stripblanks">weft-search-pane.ui</file>
    <file preprocess="xml-stripblanks">weft-source-pane.ui</file>
    <file preprocess="xml-stripblanks">weft-start-page.ui</file>
    <file preprocess="xml-stripblanks">weft-report-view.ui</file>
    <file preprocess="xml-stripblanks">weft-statistics-controls.ui</file>
    <file preprocess="xml-stripblanks">weft-table-widget.ui</file>
    <file preprocess="xml-stripblanks">weft-tables-view.ui</file>
    <file preprocess="xml-stripblanks">weft-timeline-controls.ui</file>
    <file preprocess="xml-stripblanks">weft-waiting-page.ui</file>
    <file preprocess="xml-stripblanks">weft-window.ui</file>
    <file preprocess="xml-stripblanks">weft-workspace.ui</file>
  </gresource>
</gresources>
